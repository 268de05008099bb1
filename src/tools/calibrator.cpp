#include "tools/calibrator.hpp"

#include "device/cpu.hpp"
#include "judge/expected.hpp"
#include "judge/footprint.hpp"

namespace kb {

Calibrator::Calibrator(const Settings& settings, const fs::path& bench_root,
                       std::optional<Peaks> foreign, BaselineCalls calls)
    : workbench_(settings, bench_root),
      reference_(workbench_),
      meter_(workbench_, reference_),
      is_this_machine_(!foreign),
      peaks_(std::move(foreign)),
      calls_(calls) {}

Calibration Calibrator::calibrate(const TaskSpec& task, const CaseSpec& spec) {
  if (!spec.error.empty()) throw CaseError(Fault::task, "{}", spec.error);
  const Footprint footprint(spec);
  footprint.require(workbench_.memory_bytes);
  if (!footprint.fits(available_memory())) reference_.restart();

  // A baseline is for the inputs that a candidate is timed on; see Trial::check_and_time().
  using Ranges = CaseInputs::Ranges;
  CaseInputs given(workbench_, reference_, task, spec, Ranges::as_given);
  if (!has_one_answer(task, spec, given)) return measure(given);
  try {
    CaseInputs varied(workbench_, reference_, task, spec, Ranges::constants_replaced);
    return measure(varied);
  } catch (const CaseError& error) {
    if (error.failure().fault != Fault::task) throw;
    return measure(given);
  }
}

bool Calibrator::has_one_answer(const TaskSpec& task, const CaseSpec& spec, CaseInputs& given) {
  if (given.is_constant()) return true;
  const TensorStack::Frame frame(workbench_.stack);
  const KnownInputs known = given.known(0);
  return Expected(workbench_, reference_, task, spec, known, true).is_uniform();
}

Calibration Calibrator::measure(CaseInputs& inputs) {
  if (!peaks_) peaks_ = meter_.measure_peaks();
  provenance_ = {{"version", KERNEL_BENCH_VERSION}, {"peaks", *peaks_}};
  provenance_.update(reference_.worker().greeting());

  Calibration result{.work = meter_.trace_work(inputs)};
  result.bound = roofline(result.work, *peaks_);
  result.anchors.t_hw_us = result.bound.microseconds;
  if (is_this_machine_)
    set_measured_baseline(result.anchors, workbench_.settings.bench,
                          meter_.time_baseline(inputs, calls_));
  return result;
}

}  // namespace kb
