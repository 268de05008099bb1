#pragma once

#include "judge/measured_anchors.hpp"
#include "judge/selection.hpp"

namespace kb {

struct Calibration {
  Work work;
  Bound bound;
  AnchorRecord anchors;
};

/// Finds anchors as an evaluation does, but always afresh.
class Calibrator {
 public:
  /// `foreign` are the peaks of other hardware, for which no baseline can be measured here.
  Calibrator(const Settings& settings, const fs::path& bench_root, std::optional<Peaks> foreign,
             BaselineCalls calls);

  void switch_to(GoldenSource source) { reference_.switch_to(std::move(source)); }

  /// Throws CaseError, or InputError for a case that does not fit its golden.
  Calibration calibrate(const TaskSpec& task, const CaseSpec& spec);

  /// The peaks and versions behind the figures so far.
  const Json& provenance() const { return provenance_; }

 private:
  bool has_one_answer(const TaskSpec& task, const CaseSpec& spec, CaseInputs& given);
  Calibration measure(CaseInputs& inputs);

  Workbench workbench_;
  Reference reference_;
  AnchorMeter meter_;
  bool is_this_machine_;
  std::optional<Peaks> peaks_;
  BaselineCalls calls_;
  Json provenance_;
};

}  // namespace kb
