#pragma once

#include <optional>

#include "device/roofline.hpp"
#include "judge/card_profile.hpp"
#include "judge/case_inputs.hpp"
#include "judge/record.hpp"

namespace kb {

/// What a suite's metadata gives, with its source.
AnchorRecord shipped_anchors(const Anchors& anchors);

/// Not a run's own --warmup and --repeat, so that every run is scored against the same baseline.
struct BaselineCalls {
  int warmup = 2;
  int repeat = 5;
};

/// Caps the time by the bound, which `anchors` must have, if the bench does so.
void set_measured_baseline(AnchorRecord& anchors, const BenchConfig& bench, double raw_us);

struct WantedBaseline {
  CaseRecord* record;
  /// Switches the reference to the task, and gives the inputs that the candidate was timed on.
  std::function<CaseInputs()> inputs;
};

/// Measures the anchors that a suite does not ship for this hardware, once per machine.
class AnchorMeter {
 public:
  AnchorMeter(Workbench& workbench, Reference& reference)
      : workbench_(workbench), reference_(reference) {}

  /// Fills in what `anchors` lacks. `inputs` are those that the candidate is timed on. On a card,
  /// a baseline that is not cached is left to measure_on_card().
  void complete(AnchorRecord& anchors, CaseInputs& inputs);

  /// Times the goldens on the card, under one profile. A record gets its baseline, or the reason
  /// why it has none.
  void measure_on_card(std::vector<WantedBaseline> wanted, BaselineCalls counts = {});

  // The steps of complete(), which cache nothing.
  Peaks measure_peaks();
  Work trace_work(CaseInputs& inputs);
  double time_baseline(CaseInputs& inputs, BaselineCalls calls);

  const Peaks& peaks();

 private:
  Digest key_of(const CaseInputs& inputs, std::string_view anchor);
  /// Gives what calls the native golden on fresh inputs, and returns the judge's clock.
  std::function<double()> baseline_call(CaseInputs& inputs);
  /// Gives those that must be tried again.
  std::vector<WantedBaseline> profile_baselines(const std::vector<WantedBaseline>& wanted,
                                                BaselineCalls counts);
  CardCalls call_baseline_on_card(CaseInputs& inputs, BaselineCalls counts);
  Json call_for_json(Function function, const Arguments& arguments);
  Json remembered(const Digest& key, const std::function<Json()>& measure);

  Workbench& workbench_;
  Reference& reference_;
  std::optional<Peaks> peaks_;
};

}  // namespace kb
