#pragma once

#include "judge/fleet.hpp"

namespace kb {

struct Calibration {
  const CaseSpec* spec = nullptr;
  /// Both absent for a multi-card case, and on a chip whose peaks are not known.
  std::optional<Work> work;
  std::optional<Bound> bound;
  /// Has the anchors, or under `timing_failure` why there are none.
  CaseRecord record;
};

/// Finds anchors on the device of the settings as an evaluation does, but always afresh.
class Calibrator {
 public:
  using Report = std::function<void(const Calibration&)>;

  /// `foreign` are the peaks of other hardware, for which no baseline can be measured here. Throws
  /// InputError if the device cannot be used.
  Calibrator(Settings settings, const Registries& registries, const fs::path& bench_root,
             std::optional<Peaks> foreign, BaselineCalls calls);

  /// The stem of the device's metadata file.
  std::string hardware() { return fleet_.hardware(); }

  /// Reports the cases in order. Those that an interruption cuts short are left out.
  void calibrate(const SelectedTask& task, const Report& report);

  /// The machine, the peaks and the versions behind the figures so far.
  Json provenance();

 private:
  void calibrate_batch(const TaskSpec& task, std::span<const CaseSpec> cases, const Report& report);
  /// Gives the ranges that were used.
  CaseInputs::Ranges measure_case(const TaskSpec& task, Calibration& result);
  void measure(const TaskSpec& task, CaseInputs& inputs, Calibration& result);
  void measure_on_ranks(const TaskSpec& task, Calibration& result);
  /// The suite's own, on a chip whose peaks are not known.
  std::optional<double> bound_without_peaks(const TaskSpec& task, const CaseSpec& spec);
  bool knows_peaks() const;
  const Peaks& peaks();

  /// Takes the place of the user's cache of anchors.
  TemporaryDirectory cache_;
  Settings settings_;
  const Registries& registries_;
  fs::path bench_root_;
  Fleet fleet_;
  Desk& desk_ = fleet_.first().desk();
  Workbench& workbench_ = fleet_.workbench();
  bool is_foreign_;
  std::optional<Peaks> peaks_;
  BaselineCalls calls_;
  std::optional<AnchorTable> shipped_;
};

}  // namespace kb
