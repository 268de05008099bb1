#include <fcntl.h>
#include <fmt/chrono.h>
#include <unistd.h>

#include "cli/eval_flags.hpp"
#include "cli/progress.hpp"
#include "cluster/cluster.hpp"
#include "judge/journal.hpp"
#include "judge/options.hpp"
#include "process/interrupt.hpp"
#include "report/report.hpp"
#include "report/view.hpp"
#include "service/remote.hpp"

namespace kb {
namespace {

constexpr const char* eval_examples = R"(Examples:
  kernel-bench eval examples/cpu_kernels
  kernel-bench eval my_kernels --operator Softmax --case-id 3 --no-perf
  kernel-bench eval my_kernels --task-dir my_suite --eval-seed 0 --eval-code nightly
  kernel-bench eval my_kernels --remote http://127.0.0.1:8321)";

/// Empty if the directory is writable or can be created.
std::string why_unwritable(const fs::path& directory) {
  fs::path existing = fs::absolute(directory);
  std::error_code unreachable;
  while (!fs::exists(existing, unreachable)) existing = existing.parent_path();
  if (fs::is_directory(existing) && access(existing.c_str(), W_OK | X_OK) == 0) return {};
  return existing.string() + " is not a writable directory";
}

void require_writable_reports(const Settings& settings) {
  if (const std::string cause = why_unwritable(settings.reports_dir); !cause.empty()) {
    throw InputError("cannot write reports to {}: {}", settings.reports_dir.string(), cause);
  }
}

/// Takes a name that no other run has, even one of the same second.
std::string claim_report_name(const fs::path& directory, const RunRecord& run) {
  const std::time_t started = std::chrono::system_clock::to_time_t(run.started);
  std::tm local{};
  localtime_r(&started, &local);
  // A remote server names the bench, and must not choose the directory.
  const std::string bench = fs::path(run.bench).filename();
  const std::string stem =
      fmt::format("{}_{}_eval_{:%Y%m%d_%H%M%S}", bench, run.timed ? "final" : "correctness", local);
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

std::string report_name(const EvalOptions& options, const RunRecord& run) {
  return options.eval_code.empty() ? claim_report_name(options.settings.reports_dir, run)
                                   : options.eval_code;
}

/// Prints the summary and writes the files. False if they could not all be written.
bool deliver_report(const Json& report, const EvalOptions& options, const Context& context) {
  const bool colour = is_terminal(STDOUT_FILENO) && std::getenv("NO_COLOR") == nullptr;
  std::fputs(render_summary(report, colour).c_str(), stdout);
  const std::string stem = options.settings.reports_dir / report["eval_code"].get<std::string>();
  try {
    write_reports(report, stem, default_description(context.installation));
    std::fputs(fmt::format("Reports: {}.{{json,md,html}}\n", stem).c_str(), stdout);
    if (!options.junit_file.empty()) write_file(options.junit_file, render_junit(report));
    return true;
  } catch (const std::system_error& error) {
    print_problem(error.what());
    rescue_report(report, stem);
    return false;
  }
}

int run_eval(EvalOptions& options, const Context& context) {
  Settings& settings = options.settings;
  resolve_settings(settings, context);
  require_writable_reports(settings);
  if (const std::string cause = why_unwritable(settings.cache_dir); !cause.empty()) {
    print_problem("nothing will be cached: " + cause);
  }

  const InterruptScope interrupts;
  auto [run, journal] = [&] {
    ConsoleProgress progress(options.verbose);
    if (!options.ray_address.empty()) {
      return evaluate_on_ray(options.ray_address, settings, context.registries, progress);
    }
    return evaluate(settings, context.registries, progress);
  }();

  const std::string& scheme = settings.bench.scoring_scheme;
  const Json report =
      make_report(run, report_name(options, run), scheme, *context.registries.schemes.get(scheme));
  if (!deliver_report(report, options, context)) return exit_harness_fault;
  if (run.interrupted) {
    print_problem("interrupted; the same command with --resume runs the rest");
  } else {
    remove_journal(journal);
  }
  return exit_status(report);
}

/// A flag is sent even with its usual value, which may not be the server's.
Json options_given(const CLI::App& app, const Settings& settings) {
  Json given = Json::object();
  const Settings usual;
  for (const Option& option : all_options()) {
    std::string flag = "--" + option.name;
    std::ranges::replace(flag, '_', '-');
    const CLI::Option* parsed = app.get_option_no_throw(flag);
    if ((parsed != nullptr && parsed->count() > 0) || option.get(settings) != option.get(usual)) {
      given[option.name] = option.get(settings);
    }
  }
  return given;
}

int run_remote_eval(const CLI::App& app, const EvalOptions& options, const Context& context) {
  const Settings& settings = options.settings;
  const Url url = parse_url("--remote", options.remote_url);
  if (settings.source_dir.empty()) throw InputError("--remote needs a source directory to send");
  if (!settings.filter.task_dir.empty()) {
    throw InputError(
        "--task-dir: the server uses its own tasks; select with --operator or --level");
  }
  if (settings.resume) throw InputError("--resume: the server resumes its jobs by itself");
  require_writable_reports(settings);
  if (!url.is_secure && !url.is_loopback()) {
    print_problem("the token and the source travel unencrypted to " + url.origin());
  }

  const auto started = std::chrono::system_clock::now();
  const InterruptScope interrupts;
  std::optional<Json> report = [&] {
    ConsoleProgress progress(options.verbose);
    return evaluate_remotely(url, settings, options_given(app, settings), progress);
  }();
  if (!report) {
    print_problem("interrupted");
    return exit_harness_fault;
  }
  const ReportView view = view_of(*report);
  const bool timed = report->value("contains_performance", true);
  (*report)["eval_code"] =
      report_name(options, {.bench = view.bench, .started = started, .timed = timed});
  (*report)["submission"] = fs::weakly_canonical(settings.source_dir).string();
  return deliver_report(*report, options, context) ? exit_status(*report) : exit_harness_fault;
}

}  // namespace

Action define_eval(CLI::App& app, const Context& context) {
  const auto options = std::make_shared<EvalOptions>();
  add_eval_flags(app, *options);
  app.footer(eval_examples);
  return [options, &app, &context] {
    if (options->skip_install) options->settings.source_dir.clear();
    if (!options->output_dir.empty()) options->settings.reports_dir = options->output_dir;
    // An empty address, as from an unset variable, must not run the submission here instead.
    return app.count("--remote") > 0 ? run_remote_eval(app, *options, context)
                                     : run_eval(*options, context);
  };
}

}  // namespace kb
