#include "tools/repro.hpp"

#include "cli/eval_flags.hpp"
#include "cli/progress.hpp"
#include "cli/shell_word.hpp"
#include "process/interrupt.hpp"

namespace kb {
namespace {

constexpr const char* repro_examples =
    R"(With eval's --eval-seed and --input-dist, the inputs are those of eval's first checked call.

Examples:
  kernel-bench repro --operator Softmax --case-id 3 --source-dir my_kernels
  python reports/repro/softmax_3/repro.py)";

struct ReproOptions {
  Settings settings{.timed = false};
  fs::path directory;
};

int run_repro(ReproOptions& options, const Context& context) {
  Settings& settings = options.settings;
  resolve_settings(settings, context);
  const InterruptScope interrupts;
  ConsoleProgress progress(false);
  fs::path directory;
  try {
    directory = write_repro(settings, context.registries, options.directory, progress);
  } catch (const CaseError& error) {
    if (error.failure().fault != Fault::candidate) throw;
    print_problem(error.what());
    return 1;
  }
  fmt::print("Run: {} {}{}\n", shell_word(settings.installation.python),
             shell_word(directory / "repro.py"),
             settings.source_dir.empty() ? " [SUBMISSION]" : "");
  if (!settings.seed) {
    fmt::print(
        "These values come from your secret key. Keep them from the submission and its author,\n"
        "who could pass the case without computing it. --eval-seed N gives values to share.\n");
  }
  return 0;
}

}  // namespace

Action define_repro(CLI::App& app, const Context& context) {
  const auto options = std::make_shared<ReproOptions>();
  Settings& settings = options->settings;
  add_path(app, "directory,--output", options->directory,
           "Where the files go [repro/<function>_<case> under the reports]");
  add_path(app, "--source-dir", settings.source_dir,
           "A submission to build for the script to call");
  add_selection_flags(app, settings);
  add_setting(app, settings, "case_id")->group("Selection");
  add_number(app, "--hidden-case", settings.hidden, 1, 10'000, "A case of eval --hidden, by number")
      ->default_str("")
      ->excludes("--case-id")
      ->group("Selection");
  for (const char* name : {"eval_seed", "input_dist", "golden_precision", "device", "device_id",
                           "sandbox", "build_timeout"}) {
    add_setting(app, settings, name);
  }
  add_timeout_flag(app, settings);
  add_path(app, "--reports-dir", settings.reports_dir, "As for eval [reports]");
  add_cache_flags(app, settings);
  app.footer(repro_examples);
  return [options, &context] { return run_repro(*options, context); };
}

}  // namespace kb
