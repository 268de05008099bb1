#include "tools/golden_submission.hpp"

#include "cli/eval_flags.hpp"

namespace kb {
namespace {

constexpr const char* golden_submission_examples =
    R"(The goldens are written in PyTorch, so evaluating them needs --torch-op-guard-mode off.

Examples:
  kernel-bench golden-submission goldens --level 1
  kernel-bench eval goldens --torch-op-guard-mode off)";

}  // namespace

Action define_golden_submission(CLI::App& app, const Context& context) {
  const auto settings = std::make_shared<Settings>();
  add_path(app, "directory,--output", settings->source_dir, "Where the submission goes")
      ->required();
  add_selection_flags(app, *settings);
  app.footer(golden_submission_examples);
  return [settings, &context] {
    const Registries& registries = context.registries;
    resolve_settings(*settings, context);
    const BenchConfig& bench = settings->bench;
    const Selection selection =
        select_tasks(settings->filter, bench, registries, context.installation);
    const PackagedGoldens packaged = write_golden_submission(
        selection, *settings, *registries.golden_loaders.get(bench.golden_loader));
    for (const std::string& warning : packaged.warnings) print_problem(warning);
    fmt::print("{} holds the goldens of {} task(s).{}\n", settings->source_dir.string(),
               packaged.count,
               bench.guard_mode == "off" ? "" : " Evaluate it with --torch-op-guard-mode off.");
    return 0;
  };
}

}  // namespace kb
