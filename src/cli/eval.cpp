#include <fcntl.h>
#include <fmt/chrono.h>
#include <unistd.h>

#include "cli/eval_flags.hpp"
#include "cli/progress.hpp"
#include "cluster/cluster.hpp"
#include "judge/journal.hpp"
#include "process/interrupt.hpp"
#include "report/report.hpp"

namespace kb {
namespace {

constexpr const char* eval_examples = R"(Examples:
  kernel-bench eval examples/cpu_kernels
  kernel-bench eval my_kernels --operator Softmax --case-id 3 --no-perf
  kernel-bench eval my_kernels --task-dir my_suite --eval-seed 0 --eval-code nightly)";

/// Finds every bad name before any work is done.
void complete_settings(EvalOptions& options, const Context& context) {
  Settings& settings = options.settings;
  resolve_settings(settings, context);
  if (options.skip_install) settings.source_dir.clear();
  if (!options.output_dir.empty()) settings.reports_dir = options.output_dir;
}

/// Empty if the directory is writable or can be created.
std::string why_unwritable(const fs::path& directory) {
  fs::path existing = fs::absolute(directory);
  std::error_code unreachable;
  while (!fs::exists(existing, unreachable)) existing = existing.parent_path();
  if (fs::is_directory(existing) && access(existing.c_str(), W_OK | X_OK) == 0) return {};
  return existing.string() + " is not a writable directory";
}

void check_storage(const Settings& settings) {
  if (const std::string cause = why_unwritable(settings.reports_dir); !cause.empty()) {
    throw InputError("cannot write reports to {}: {}", settings.reports_dir.string(), cause);
  }
  if (const std::string cause = why_unwritable(settings.cache_dir); !cause.empty()) {
    print_problem("nothing will be cached: " + cause);
  }
}

/// Takes a name that no other run has, even one of the same second.
std::string claim_report_name(const fs::path& directory, const RunRecord& run) {
  const std::time_t started = std::chrono::system_clock::to_time_t(run.started);
  std::tm local{};
  localtime_r(&started, &local);
  const std::string stem = fmt::format("{}_{}_eval_{:%Y%m%d_%H%M%S}", run.bench,
                                       run.timed ? "final" : "correctness", local);
  std::error_code found_on_writing;
  fs::create_directories(directory, found_on_writing);
  for (int copy = 1;; ++copy) {
    std::string name = copy == 1 ? stem : fmt::format("{}_{}", stem, copy);
    const int fd = open((directory / (name + ".json")).c_str(), O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (fd >= 0) close(fd);
    if (fd >= 0 || errno != EEXIST) return name;
  }
}

/// Keeps a run's results on another disk when the reports' is full.
void rescue_report(const Json& report, const std::string& stem) {
  std::error_code absent;
  if (fs::is_empty(stem + ".json", absent)) fs::remove(stem + ".json", absent);
  std::string file = fs::temp_directory_path() / "kernel-bench-report-XXXXXX.json";
  const Descriptor rescue(mkstemps(file.data(), sizeof ".json" - 1), "cannot create " + file);
  const std::string text = to_text(report, 2) + "\n";
  write_all(rescue.get(), std::as_bytes(std::span(text)));
  print_problem("the JSON report is in " + file + " instead");
}

int run_eval(EvalOptions& options, const Context& context) {
  complete_settings(options, context);
  const Settings& settings = options.settings;
  check_storage(settings);

  const InterruptScope interrupts;
  auto [run, journal] = [&] {
    ConsoleProgress progress(options.verbose);
    if (!options.ray_address.empty()) {
      return evaluate_on_ray(options.ray_address, settings, context.registries, progress);
    }
    return evaluate(settings, context.registries, progress);
  }();

  const std::string name =
      options.eval_code.empty() ? claim_report_name(settings.reports_dir, run) : options.eval_code;
  const std::string& scheme = settings.bench.scoring_scheme;
  const Json report = make_report(run, name, scheme, *context.registries.schemes.get(scheme));
  const bool colour = is_terminal(STDOUT_FILENO) && std::getenv("NO_COLOR") == nullptr;
  std::fputs(render_summary(report, colour).c_str(), stdout);
  const std::string stem = settings.reports_dir / name;
  try {
    write_reports(report, stem, default_description(context.installation));
    std::fputs(fmt::format("Reports: {}.{{json,md,html}}\n", stem).c_str(), stdout);
    if (!options.junit_file.empty()) write_file(options.junit_file, render_junit(report));
  } catch (const std::system_error& error) {
    print_problem(error.what());
    rescue_report(report, stem);
    return exit_harness_fault;
  }
  if (run.interrupted) {
    print_problem("interrupted; the same command with --resume runs the rest");
  } else {
    remove_journal(journal);
  }
  return exit_status(report);
}

}  // namespace

Action define_eval(CLI::App& app, const Context& context) {
  const auto options = std::make_shared<EvalOptions>();
  add_eval_flags(app, *options);
  app.footer(eval_examples);
  return [options, &context] { return run_eval(*options, context); };
}

}  // namespace kb
