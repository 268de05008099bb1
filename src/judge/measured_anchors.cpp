#include "judge/measured_anchors.hpp"

#include <algorithm>

#include "device/cpu.hpp"
#include "judge/outputs.hpp"
#include "judge/timing.hpp"
#include "scoring/statistics.hpp"

namespace kb {
namespace {

// Tracing imports more of PyTorch, which a short --timeout-per-operator is not meant for.
constexpr double least_measuring_seconds = 60;

}  // namespace

AnchorRecord shipped_anchors(const Anchors& anchors) {
  const std::string source = anchors.file.filename();
  return {.baseline_us = anchors.baseline_us,
          .t_hw_us = anchors.t_hw_us,
          .baseline_source = anchors.baseline_us ? source : "",
          .t_hw_source = anchors.t_hw_us ? source : ""};
}

void set_measured_baseline(AnchorRecord& anchors, double raw_us) {
  anchors.baseline_raw_us = raw_us;
  anchors.baseline_us = std::min(raw_us, baseline_cap_us(*anchors.t_hw_us));
  anchors.baseline_source = "measured";
}

void AnchorMeter::complete(AnchorRecord& anchors, CaseInputs& inputs) {
  const PhaseClock::Scope phase(workbench_.clock, "anchors");
  const Digest key = Digest(reference_.golden().digest).add(inputs.description().hex());
  if (!anchors.t_hw_us) {
    const Json bound = remembered(Digest(key).add("bound"), [&] {
      return roofline(trace_work(inputs), peaks()).microseconds;
    });
    anchors.t_hw_us = bound.get<double>();
    anchors.t_hw_source = "measured";
  }
  if (!anchors.baseline_us) {
    set_measured_baseline(anchors, remembered(Digest(key).add("baseline"),
                                              [&] { return time_baseline(inputs, {}); }));
  }
}

Json AnchorMeter::remembered(Digest key, const std::function<Json()>& measure) {
  key.add(roofline_version);
  if (auto value = workbench_.cache.load(key)) return std::move(*value);
  const Stopwatch watch;
  Json value = measure();
  workbench_.cache.store(key, value, watch.seconds());
  return value;
}

Json AnchorMeter::call_for_json(Function function, const Arguments& arguments) {
  Call call = reference_.describe_call(function, Precision::native, 0);
  call.timeout_seconds = std::max(call.timeout_seconds, least_measuring_seconds);
  return Json::parse(reference_.call(call, arguments).value.get<std::string>());
}

const Peaks& AnchorMeter::peaks() {
  if (!peaks_) {
    const Digest key =
        Digest().add("peaks").add(cpu_hardware_id()).add(to_text(reference_.worker().greeting()));
    peaks_ = remembered(key, [&] { return Json(measure_peaks()); }).get<Peaks>();
  }
  return *peaks_;
}

Peaks AnchorMeter::measure_peaks() {
  return measure_cpu_peaks(call_for_json(Function::matmul_rates, {}));
}

Work AnchorMeter::trace_work(CaseInputs& inputs) {
  const TensorStack::Frame frame(workbench_.stack);
  return count_work(call_for_json(Function::trace, inputs.known(0).arguments));
}

double AnchorMeter::time_baseline(CaseInputs& inputs, BaselineCalls calls) {
  const TensorStack::Frame frame(workbench_.stack);
  const KnownInputs known = inputs.known(0);
  Call call = reference_.describe_call(reference_.native_function(), Precision::native, known.seed);
  call.phase = "anchors";
  const auto time_call = [&] {
    const TensorStack::Frame call_frame(workbench_.stack);
    const Returned returned = reference_.call(call, inputs.fresh(known));
    // Taking the outputs leaves the caches as it does between a candidate's calls.
    take_outputs(reference_.worker(), returned, workbench_.stack);
    return returned.wall_us;
  };

  Samples samples{.overhead_us = workbench_.overhead_us(reference_.worker())};
  for (int i = 0; i < calls.warmup; ++i) time_call();
  sample_until_settled(samples, static_cast<size_t>(calls.repeat), [&](size_t count) {
    for (size_t i = 0; i < count; ++i) samples.all.push_back(time_call());
  });
  return median(samples.net());
}

}  // namespace kb
