#include "cli/eval_flags.hpp"
#include "cli/progress.hpp"
#include "process/interrupt.hpp"
#include "report/escape.hpp"
#include "tools/submission_check.hpp"

namespace kb {
namespace {

constexpr const char* check_submission_examples = R"(Examples:
  kernel-bench check-submission examples/cpu_kernels
  kernel-bench check-submission my_kernels --no-build --operator Softmax
  kernel-bench check-submission answers --bench-name stanford --task-dir ~/KernelBench

Exit status: 0 no problem, warnings aside; 1 problems; 2 bad usage; 3 a task could not be read.)";

// In the order of Finding::Kind.
constexpr auto finding_labels = std::to_array({"ok", "warning", "problem", "unchecked"});

struct CheckSubmissionOptions {
  Settings settings{.timed = false};
  bool no_build = false;
};

int print_findings(const Findings& findings) {
  using enum Finding::Kind;
  for (const Finding::Kind kind : {ok, warning, unchecked, problem}) {
    for (const Finding& finding : findings.all()) {
      if (finding.kind != kind) continue;
      const char* label = finding_labels.at(static_cast<size_t>(kind));
      for (const std::string_view line : split(finding.text, '\n')) {
        fmt::print("{:<11}{}\n", std::exchange(label, ""), printable(line));
      }
    }
  }
  fmt::print("{} operator(s) ok, {} warning(s), {} problem(s)\n", findings.count(ok),
             findings.count(warning), findings.count(problem));
  if (findings.count(unchecked) > 0) return exit_harness_fault;
  return findings.count(problem) > 0 ? 1 : 0;
}

}  // namespace

Action define_check_submission(CLI::App& app, const Context& context) {
  const auto options = std::make_shared<CheckSubmissionOptions>();
  Settings& settings = options->settings;
  add_path(app, "source,--source-dir", settings.source_dir, "The submission, as for eval")
      ->required();
  app.add_flag("--no-build", options->no_build,
               "Read the sources only, as on a machine without the submission's toolchain");
  add_path(app, "--reports-dir", settings.reports_dir, "Hidden from the submission, as by eval");
  add_cache_flags(app, settings);
  add_selection_flags(app, settings);
  add_limit_flags(app, settings);
  app.footer(check_submission_examples);
  return [options, &context] {
    resolve_settings(options->settings, context);
    const InterruptScope interrupts;
    ConsoleProgress progress(false);
    return print_findings(
        check_submission(options->settings, context.registries, !options->no_build, progress));
  };
}

}  // namespace kb
