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
  kernel-bench calibrate --device npu --device-id 3
  kernel-bench calibrate --hardware 910b2 --level 3)";

struct CalibrateOptions {
  Settings settings;
  /// An Ascend part that need not be here; empty for the device.
  std::string part;
  BaselineCalls calls;
  fs::path output;
  bool dry_run = false;
  bool skip_existing = false;
};

class CalibrationRun {
 public:
  CalibrationRun(const CalibrateOptions& options, const Registries& registries)
      : options_(options),
        selection_(select_runnable(options.settings, registries)),
        calibrator_(options.settings, registries, selection_.root,
                    options.part.empty() ? std::nullopt : std::optional(ascend_peaks(options.part)),
                    options.calls),
        path_(options.output.empty() ? usual_file() : options.output),
        file_(path_) {}

  int run() {
    if (options_.skip_existing) drop_existing();
    if (options_.dry_run) return list_cases();
    file_.require_writable();
    for (const SelectedTask& task : selection_.tasks) {
      for (const CaseSpec& spec : task.cases) id_width_ = std::max(id_width_, spec.id.size());
    }
    print_row("Case", "Matrix ops", "Vector ops", "Bytes", "Binds", "t_hw (us)", "Baseline (us)",
              "Uncapped (us)");
    for (const SelectedTask& task : selection_.tasks) calibrate_task(task);
    fmt::print("{}: {} case(s) written\n", path_.string(), written_);
    if (interrupted()) fail("interrupted; the same command with --skip-existing does the rest");
    return status_;
  }

 private:
  fs::path usual_file() {
    return anchor_file(selection_.root, options_.settings.installation.root,
                       options_.part.empty() ? calibrator_.hardware() : options_.part);
  }

  void drop_existing() {
    const char* last_measured = options_.part.empty() ? "baseline_perf_us" : "t_hw_us";
    for (SelectedTask& task : selection_.tasks) {
      std::erase_if(task.cases, [&](const CaseSpec& spec) {
        return file_.has(task.spec, spec, last_measured) &&
               (!options_.settings.bench.caps_baseline || file_.has(task.spec, spec, "t_hw_us"));
      });
    }
  }

  int list_cases() const {
    print_cases(selection_.tasks);
    fmt::print("These would be written to {}\n", path_.string());
    return report_malformed(selection_);
  }

  void calibrate_task(const SelectedTask& task) {
    if (!task.spec.error.empty()) return fail(task.spec.error);
    std::vector<CaseAnchors> done;
    calibrator_.calibrate(task, [&](const Calibration& result) {
      if (const auto& failure = result.record.timing_failure) {
        return fail(result.spec->id + ": " + failure->message);
      }
      // Asked for now, since no worker answers after an interruption.
      if (done.empty()) provenance_ = calibrator_.provenance();
      done.push_back({result.spec, result.record.anchors});
      print_case(result);
    });
    if (done.empty()) return;
    file_.merge(task.spec, done, {{"kernel_bench", provenance_}});
    written_ += done.size();
  }

  void print_case(const Calibration& result) const {
    const Work work = result.work.value_or(Work());
    const auto count = [&](double it) { return result.work ? fmt::format("{:.0f}", it) : "-"; };
    const auto time = [](std::optional<double> us) {
      return us ? fmt::format("{:.3f}", *us) : "-";
    };
    double matrix_operations = 0;
    for (const auto& entry : work.matrix_operations) matrix_operations += entry.second;
    const AnchorRecord& anchors = result.record.anchors;
    print_row(printable(result.spec->id), count(matrix_operations), count(work.vector_operations),
              count(work.bytes), result.bound ? result.bound->resource : "-", time(anchors.t_hw_us),
              time(anchors.baseline_us), time(anchors.baseline_raw_us));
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
  Selection selection_;
  Calibrator calibrator_;
  fs::path path_;
  AnchorFile file_;
  Json provenance_;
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
}

void add_calibrate_device(CLI::App& app, CalibrateOptions& options) {
  for (const char* name :
       {"device", "device_id", "perf_metric_strategy", "profiler_level", "no_freq_boost"}) {
    add_setting(app, options.settings, name);
  }
  const auto set_hardware = [&options](const std::string& given) {
    const std::string name = to_lower(given);
    options.settings.device = "cpu";
    if (name != "cpu" && name != cpu_hardware_id()) options.part = short_device_name(name);
  };
  app.add_option_function<std::string>(
         "--hardware", set_hardware,
         "For bounds alone, without the device: " + join(ascend_parts()))
      ->type_name("PART")
      ->excludes("--device");
}

}  // namespace

Action define_calibrate(CLI::App& app, const Context& context) {
  const auto options = std::make_shared<CalibrateOptions>();
  add_calibrate_device(app, *options);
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
    const InterruptScope interrupts;
    return CalibrationRun(*options, context.registries).run();
  };
}

}  // namespace kb
