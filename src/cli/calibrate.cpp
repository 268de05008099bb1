#include "cli/eval_flags.hpp"
#include "cli/listing.hpp"
#include "device/ascend_peaks.hpp"
#include "device/cpu.hpp"
#include "judge/preparation.hpp"
#include "process/interrupt.hpp"
#include "report/escape.hpp"
#include "suite/anchors.hpp"
#include "tools/anchor_file.hpp"
#include "tools/calibrator.hpp"

namespace kb {
namespace {

constexpr const char* calibrate_examples = R"(Examples:
  kernel-bench calibrate
  kernel-bench calibrate --operator Softmax --cases 1,2
  kernel-bench calibrate --hardware 910b2 --level 3)";

struct CalibrateOptions {
  // Only the tasks' own code runs.
  Settings settings{.sandboxed = false};
  std::string hardware = "cpu";
  BaselineCalls calls;
  fs::path output;
  bool dry_run = false;
  bool skip_existing = false;
};

class CalibrationRun {
 public:
  CalibrationRun(const CalibrateOptions& options, const Registries& registries)
      : options_(options),
        settings_(options.settings),
        goldens_(*registries.golden_loaders.get(settings_.bench.golden_loader)),
        is_cpu_(to_lower(options.hardware) == "cpu" || options.hardware == cpu_hardware_id()),
        hardware_(is_cpu_ ? cpu_hardware_id() : short_device_name(to_lower(options.hardware))),
        foreign_peaks_(is_cpu_ ? std::nullopt : std::optional(ascend_peaks(hardware_))),
        selection_(select_runnable(settings_, registries)),
        path_(options.output.empty()
                  ? anchor_file(selection_.root, settings_.installation.root, hardware_)
                  : options.output),
        file_(path_) {}

  int run() {
    if (options_.skip_existing) drop_existing();
    if (options_.dry_run) return list_cases();
    file_.require_writable();
    const InterruptScope interrupts;
    Calibrator calibrator(settings_, selection_.root, foreign_peaks_, options_.calls);
    for (const SelectedTask& task : selection_.tasks) {
      for (const CaseSpec& spec : task.cases) id_width_ = std::max(id_width_, spec.id.size());
    }
    print_row("Case", "Matrix ops", "Vector ops", "Bytes", "Binds", "t_hw (us)", "Baseline (us)",
              "Uncapped (us)");
    for (const SelectedTask& task : selection_.tasks) calibrate_task(calibrator, task);
    fmt::print("{}: {} case(s) written\n", path_.string(), written_);
    if (interrupted()) fail("interrupted; the same command with --skip-existing does the rest");
    return status_;
  }

 private:
  void drop_existing() {
    for (SelectedTask& task : selection_.tasks) {
      std::erase_if(task.cases, [&](const CaseSpec& spec) {
        return file_.has(task.spec, spec, "t_hw_us") &&
               (!is_cpu_ || file_.has(task.spec, spec, "baseline_perf_us"));
      });
    }
  }

  int list_cases() const {
    print_cases(selection_.tasks);
    fmt::print("These would be written to {}\n", path_.string());
    return report_malformed(selection_);
  }

  void calibrate_task(Calibrator& calibrator, const SelectedTask& task) {
    if (!task.spec.error.empty()) return fail(task.spec.error);
    calibrator.switch_to(goldens_.locate(task.spec));
    std::vector<CaseAnchors> done;
    for (const CaseSpec& spec : task.cases) {
      if (interrupted()) break;
      std::optional<Calibration> result;
      try {
        result = calibrator.calibrate(task.spec, spec);
      } catch (const std::exception& error) {
        if (!interrupted()) fail(spec.id + ": " + error.what());
        continue;
      }
      done.push_back({&spec, result->anchors});
      print_case(spec, *result);
    }
    if (done.empty()) return;
    file_.merge(task.spec, done, {{"kernel_bench", calibrator.provenance()}});
    written_ += done.size();
  }

  void print_case(const CaseSpec& spec, const Calibration& result) const {
    const auto count = [](double value) { return fmt::format("{:.0f}", value); };
    const auto time = [](std::optional<double> us) {
      return us ? fmt::format("{:.3f}", *us) : "-";
    };
    double matrix_operations = 0;
    for (const auto& entry : result.work.matrix_operations) matrix_operations += entry.second;
    print_row(printable(spec.id), count(matrix_operations), count(result.work.vector_operations),
              count(result.work.bytes), result.bound.resource, time(result.anchors.t_hw_us),
              time(result.anchors.baseline_us), time(result.anchors.baseline_raw_us));
  }

  // A closed pipe must not end the run, so this does not throw on a failed write.
  void print_row(std::string_view id, const auto&... cells) const {
    const std::string line = fmt::format("{:<{}}", id, id_width_) +
                             fmt::format("{:>16}{:>14}{:>13}{:>8}{:>13}{:>15}{:>15}\n", cells...);
    std::fputs(line.c_str(), stdout);
    std::fflush(stdout);
  }

  void fail(std::string_view message) {
    print_problem(message);
    status_ = exit_harness_fault;
  }

  const CalibrateOptions& options_;
  const Settings& settings_;
  const GoldenLoader& goldens_;
  bool is_cpu_;
  std::string hardware_;
  std::optional<Peaks> foreign_peaks_;
  Selection selection_;
  fs::path path_;
  AnchorFile file_;
  size_t id_width_ = sizeof "Case";
  size_t written_ = 0;
  int status_ = 0;
};

void add_calibrate_selection(CLI::App& app, Settings& settings) {
  add_selection_flags(app, settings);
  add_setting(app, settings, "case_id", "--cases")->group("Selection");
  app.option_defaults()->group("Accepted for upstream's collect_baseline.py");
  app.add_option("--op", settings.filter.operators, "As --operator")->delimiter(',')->take_all();
  add_path(app, "--bench-root", settings.filter.task_dir, "As --task-dir");
  app.add_flag("--all")->description("Every operator, which is the default");
  app.add_flag("--force-recollect")
      ->description("Measure again, which is the default")
      ->excludes("--skip-existing");
  app.add_option_function<int>("--device-id", [](int) {}, "Without effect: no card is used");
}

}  // namespace

Action define_calibrate(CLI::App& app, const Context& context) {
  const auto options = std::make_shared<CalibrateOptions>();
  app.add_option("--hardware", options->hardware,
                 "cpu, or for bounds alone and without the device: " + join(ascend_parts()))
      ->capture_default_str();
  add_path(app, "--output", options->output,
           "The file to merge into [the suite's metadata/<hardware>.json, which eval reads]");
  app.add_flag("--skip-existing", options->skip_existing, "Leave the cases that the file has");
  app.add_flag("--dry-run", options->dry_run, "List the cases and name the file, and stop there");
  add_number(app, "--warmup", options->calls.warmup, 0, 100'000, "Untimed calls of each case");
  add_number(app, "--repeat", options->calls.repeat, 1, 100'000, "The fewest timed calls");
  add_setting(app, options->settings, "eval_seed");
  add_setting(app, options->settings, "input_dist");
  add_timeout_flag(app, options->settings);
  add_cache_flags(app, options->settings);
  add_calibrate_selection(app, options->settings);
  app.footer(calibrate_examples);
  return [options, &context] {
    resolve_settings(options->settings, context);
    return CalibrationRun(*options, context.registries).run();
  };
}

}  // namespace kb
