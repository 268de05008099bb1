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

constexpr int baseline_profile_tries = 3;

void lose_baselines(const std::vector<WantedBaseline>& wanted, const std::string& cause) {
  for (const WantedBaseline& it : wanted) {
    it.record->timing_failure = {Fault::harness, FailureType::skipped, cause};
  }
}

}  // namespace

AnchorRecord shipped_anchors(const Anchors& anchors) {
  const std::string source = anchors.file.filename();
  return {.baseline_us = anchors.baseline_us,
          .t_hw_us = anchors.t_hw_us,
          .baseline_source = anchors.baseline_us ? source : "",
          .t_hw_source = anchors.t_hw_us ? source : ""};
}

void set_measured_baseline(AnchorRecord& anchors, const BenchConfig& bench, double raw_us) {
  anchors.baseline_raw_us = raw_us;
  anchors.baseline_us =
      bench.caps_baseline ? std::min(raw_us, baseline_cap_us(*anchors.t_hw_us)) : raw_us;
  anchors.baseline_source = "measured";
}

void AnchorMeter::complete(AnchorRecord& anchors, CaseInputs& inputs) {
  const PhaseClock::Scope phase(workbench_.clock, "anchors");
  // A bench that does not cap its baselines scores by them alone, also on a chip of unknown peaks.
  const bool does_without_bound = !workbench_.settings.bench.caps_baseline &&
                                  workbench_.card != nullptr &&
                                  !workbench_.accelerator->identify(workbench_.chip).peaks;
  if (!anchors.t_hw_us && !does_without_bound) {
    const Json bound = remembered(key_of(inputs, "bound"), [&] {
      return roofline(trace_work(inputs), peaks()).microseconds;
    });
    anchors.t_hw_us = bound.get<double>();
    anchors.t_hw_source = "measured";
  }
  if (anchors.baseline_us) return;
  const Digest key = key_of(inputs, "baseline");
  if (workbench_.card == nullptr) {
    set_measured_baseline(anchors, workbench_.settings.bench,
                          remembered(key, [&] { return time_baseline(inputs, {}); }));
  } else if (const auto cached = workbench_.cache.load(key)) {
    // Another machine of the run may have its own, and all must use the same.
    set_measured_baseline(anchors, workbench_.settings.bench,
                          remembered(key, [&] { return *cached; }));
  }
}

Digest AnchorMeter::key_of(const CaseInputs& inputs, std::string_view anchor) {
  Digest key = reference_.golden().digest;
  key.add(inputs.description().hex()).add(anchor).add(roofline_version);
  if (workbench_.card != nullptr) {
    key.add(workbench_.chip)
        .add(workbench_.settings.profile_strategy)
        .add(workbench_.settings.profiler_level)
        .add(workbench_.settings.boosts_frequency ? "boosted" : "")
        .add(to_text(workbench_.accelerator->versions()));
  }
  return key;
}

void AnchorMeter::measure_on_card(std::vector<WantedBaseline> wanted, BaselineCalls counts) {
  const PhaseClock::Scope phase(workbench_.clock, "anchors");
  for (int losses = 0; !wanted.empty() && losses < baseline_profile_tries;) {
    const size_t before = wanted.size();
    wanted = profile_baselines(wanted, counts);
    if (wanted.size() == before) ++losses;
    // Its profiler may be running still, or its context halted.
    if (!wanted.empty()) reference_.restart();
  }
}

std::vector<WantedBaseline> AnchorMeter::profile_baselines(
    const std::vector<WantedBaseline>& wanted, BaselineCalls counts) {
  std::vector<WantedBaseline> left = wanted;
  const auto settle = [&](const WantedBaseline& done) {
    std::erase_if(left, [&](const WantedBaseline& it) { return it.record == done.record; });
  };
  try {
    Worker& worker = reference_.worker();
    const Json& facts = worker.attach(*workbench_.card);
    if (const std::string cause = workbench_.accelerator->why_no_baselines(facts); !cause.empty()) {
      lose_baselines(wanted, cause);
      return {};
    }
    CardProfile profile(workbench_, worker, reference_.scratch());
    std::vector<std::tuple<const WantedBaseline*, Digest, CardCalls>> timed;
    for (const WantedBaseline& it : wanted) {
      try {
        CaseInputs inputs = it.inputs();
        timed.emplace_back(&it, key_of(inputs, "baseline"), call_baseline_on_card(inputs, counts));
      } catch (...) {
        Failure& failure = it.record->timing_failure.emplace(current_failure());
        failure.message = "no baseline could be measured: " + failure.message;
        settle(it);
        if (!worker.usable() || workbench_.accelerator->is_device_fault(failure.message)) {
          reference_.restart();
          return left;
        }
      }
    }
    const Stopwatch reading;
    profile.finish(worker, {});
    for (const auto& [it, key, calls] : timed) {
      const double raw_us = profile.measure(calls).timing.elapsed_us;
      workbench_.cache.store(key, raw_us, reading.seconds());
      set_measured_baseline(it->record->anchors, workbench_.settings.bench,
                            remembered(key, [&] { return raw_us; }));
      it->record->timing_failure.reset();
      settle(*it);
    }
  } catch (const std::exception& error) {
    lose_baselines(left, fmt::format("the baseline's profile was lost: {}", error.what()));
  }
  return left;
}

CardCalls AnchorMeter::call_baseline_on_card(CaseInputs& inputs, BaselineCalls counts) {
  const TensorStack::Frame frame(workbench_.stack);
  const auto call = baseline_call(inputs);
  CardCalls calls;
  for (int i = -counts.warmup; i < counts.repeat; ++i) {
    call();
    if (i >= 0) calls.all.push_back(reference_.worker().card_calls().size() - 1);
  }
  return calls;
}

Json AnchorMeter::remembered(const Digest& key, const std::function<Json()>& measure) {
  return workbench_.cache.remember(key, [&] { return CacheEntry{measure()}; }).facts;
}

Json AnchorMeter::call_for_json(Function function, const Arguments& arguments) {
  Call call = reference_.describe_call(function, Precision::native, 0);
  call.timeout_seconds = std::max(call.timeout_seconds, least_measuring_seconds);
  // The peaks need no golden, and a multi-card task has none that this worker could load.
  const Returned returned = function == Function::matmul_rates
                                ? reference_.worker().call(call, arguments)
                                : reference_.call(call, arguments);
  if (returned.error)
    throw CaseError(Fault::harness, "{} raised {}", call.subject, *returned.error);
  return Json::parse(returned.value.get<std::string>());
}

const Peaks& AnchorMeter::peaks() {
  if (!peaks_ && workbench_.card != nullptr) {
    peaks_ = workbench_.accelerator->identify(workbench_.chip).peaks;
    if (!peaks_) {
      throw CaseError(Fault::harness,
                      "the suite has no t_hw_us for {}, and its peaks are not known",
                      workbench_.chip);
    }
  }
  if (!peaks_) {
    const Digest key = Digest()
                           .add("peaks")
                           .add(roofline_version)
                           .add(cpu_hardware_id())
                           .add(to_text(reference_.worker().greeting()));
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

std::function<double()> AnchorMeter::baseline_call(CaseInputs& inputs) {
  KnownInputs known = inputs.known(0);
  Call call = reference_.describe_call(reference_.native_function(), Precision::native, known.seed);
  call.phase = "anchors";
  call.card = workbench_.card;
  call.is_timed = true;
  return [this, &inputs, known = std::move(known), call] {
    const TensorStack::Frame frame(workbench_.stack);
    const Returned returned = reference_.call(call, inputs.fresh(known));
    // Taking the outputs leaves the caches as it does between a candidate's calls.
    take_outputs(reference_.worker(), returned, workbench_.stack);
    return returned.wall_us;
  };
}

double AnchorMeter::time_baseline(CaseInputs& inputs, BaselineCalls calls) {
  const TensorStack::Frame frame(workbench_.stack);
  const auto time_call = baseline_call(inputs);
  Samples samples;
  for (int i = 0; i < calls.warmup; ++i) time_call();
  sample_until_settled(samples, static_cast<size_t>(calls.repeat), [&](size_t count) {
    for (size_t i = 0; i < count; ++i) {
      samples.all.push_back(time_call());
      add_control(samples, reference_.worker());
    }
  });
  return median(samples.net());
}

}  // namespace kb
