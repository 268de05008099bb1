#include "tools/calibrator.hpp"

#include "device/cpu.hpp"
#include "judge/ranks.hpp"
#include "process/interrupt.hpp"

namespace kb {
namespace {

// Reading a profile takes seconds, and a long one much memory.
constexpr size_t baselines_per_profile = 100;

Settings for_calibration(Settings settings, const fs::path& cache, BaselineCalls calls) {
  settings.reference_cache_dir = std::exchange(settings.cache_dir, cache);
  // Only the tasks' own code runs.
  settings.sandboxed = false;
  settings.bench.guard_mode = "off";
  // Ranks go by these.
  settings.warmup = calls.warmup;
  settings.repeat = calls.repeat;
  return settings;
}

}  // namespace

Calibrator::Calibrator(Settings settings, const Registries& registries, const fs::path& bench_root,
                       std::optional<Peaks> foreign, BaselineCalls calls)
    : settings_(for_calibration(std::move(settings), cache_.path(), calls)),
      registries_(registries),
      bench_root_(bench_root),
      fleet_(settings_, bench_root, {}, 1),
      is_foreign_(foreign.has_value()),
      peaks_(std::move(foreign)),
      calls_(calls) {}

void Calibrator::calibrate(const SelectedTask& task, const Report& report) {
  desk_.reference.switch_to(
      registries_.golden_loaders.get(settings_.bench.golden_loader)->locate(task.spec));
  const size_t batch = workbench_.card != nullptr ? baselines_per_profile : 1;
  for (std::span rest(task.cases); !rest.empty() && !interrupted();) {
    const size_t count = std::min(batch, rest.size());
    calibrate_batch(task.spec, rest.first(count), report);
    rest = rest.subspan(count);
  }
}

void Calibrator::calibrate_batch(const TaskSpec& task, std::span<const CaseSpec> cases,
                                 const Report& report) {
  std::vector<Calibration> results(cases.size());
  std::vector<WantedBaseline> on_card;
  for (size_t i = 0; i < cases.size() && !interrupted(); ++i) {
    Calibration& result = results[i];
    result.spec = &cases[i];
    try {
      if (is_distributed(cases[i])) {
        measure_on_ranks(task, result);
      } else if (const auto ranges = measure_case(task, result); workbench_.card != nullptr) {
        on_card.push_back({&result.record, [this, &task, &result, ranges] {
                             return CaseInputs(workbench_, desk_.reference, task, *result.spec,
                                               ranges);
                           }});
      }
    } catch (...) {
      result.record.timing_failure = current_failure();
    }
  }
  if (!on_card.empty() && !interrupted()) desk_.anchors.measure_on_card(on_card, calls_);
  if (interrupted()) return;
  for (const Calibration& result : results) report(result);
}

CaseInputs::Ranges Calibrator::measure_case(const TaskSpec& task, Calibration& result) {
  using enum CaseInputs::Ranges;
  const CaseSpec& spec = *result.spec;
  if (!spec.error.empty()) throw CaseError(Fault::task, "{}", spec.error);
  const Footprint footprint(spec);
  workbench_.admit(footprint);
  if (!footprint.fits(available_memory())) desk_.give_back_memory();

  // A baseline is for the inputs that a candidate is timed on.
  CaseInputs given(workbench_, desk_.reference, task, spec, as_given);
  const bool is_varied = [&] {
    const TensorStack::Frame frame(workbench_.stack);
    const KnownInputs known = given.known(0);
    return has_one_answer(given, Expected(workbench_, desk_.reference, task, spec, known, true));
  }();
  if (is_varied) {
    try {
      CaseInputs varied(workbench_, desk_.reference, task, spec, constants_replaced);
      measure(task, varied, result);
      return constants_replaced;
    } catch (const CaseError& error) {
      // The golden may accept nothing but the constant.
      if (error.failure().fault != Fault::task) throw;
    }
  }
  measure(task, given, result);
  return as_given;
}

void Calibrator::measure(const TaskSpec& task, CaseInputs& inputs, Calibration& result) {
  AnchorRecord& anchors = result.record.anchors;
  if (knows_peaks()) {
    result.work = desk_.anchors.trace_work(inputs);
    result.bound = roofline(*result.work, peaks());
    anchors.t_hw_us = result.bound->microseconds;
  } else {
    anchors.t_hw_us = bound_without_peaks(task, *result.spec);
  }
  if (is_foreign_ || workbench_.card != nullptr) return;
  set_measured_baseline(anchors, settings_.bench, desk_.anchors.time_baseline(inputs, calls_));
}

void Calibrator::measure_on_ranks(const TaskSpec& task, Calibration& result) {
  AnchorRecord& anchors = result.record.anchors;
  if (!knows_peaks()) anchors.t_hw_us = bound_without_peaks(task, *result.spec);
  const RankSetup setup{
      .workbench = workbench_,
      .cards = fleet_.healthy_cards(),
      .golden = registries_.golden_loaders.get(settings_.bench.golden_loader)->locate(task),
      .checker = *registries_.checkers.get(settings_.bench.checker),
      .peaks = [this] { return peaks(); }};
  run_golden_ranks(setup, task, *result.spec, result.record);
  if (is_foreign_) anchors = {.t_hw_us = anchors.t_hw_us};
}

std::optional<double> Calibrator::bound_without_peaks(const TaskSpec& task, const CaseSpec& spec) {
  if (!shipped_) shipped_.emplace(bench_root_, settings_.installation.root, hardware());
  const std::optional<double> bound = shipped_->find(task, spec).t_hw_us;
  if (bound || !settings_.bench.caps_baseline) return bound;
  throw CaseError(Fault::harness,
                  "the peaks of {} are not known; give the case a t_hw_us in metadata/{}.json",
                  workbench_.chip, hardware());
}

bool Calibrator::knows_peaks() const {
  return workbench_.card == nullptr || workbench_.accelerator->identify(workbench_.chip).peaks;
}

const Peaks& Calibrator::peaks() {
  if (!peaks_) peaks_ = desk_.anchors.peaks();
  return *peaks_;
}

Json Calibrator::provenance() {
  Json facts{{"version", KERNEL_BENCH_VERSION}, {"peaks", or_null(peaks_)}};
  facts.update(desk_.reference.worker().greeting());
  if (is_foreign_) return facts;
  RunRecord run;
  fleet_.describe(run);
  facts.update(run.environment);
  facts.update(run.settings);
  return facts;
}

}  // namespace kb
