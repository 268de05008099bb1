#pragma once

// How far a time may be from what another run of the same kernel would measure. A run's samples
// show only part of that: on a shared CPU, a case whose samples agree to 1% can take twice as long
// in the next run. So the scatter of the samples is widened by drift, which no one run can show.

#include <map>
#include <string>

#include "base/json.hpp"

namespace kb {

struct Measurement {
  double us = 0;
  /// The standard error, from the samples. Assumed where there are too few.
  double error_us = 0;
  /// Drift is in proportion to `us` plus this. It covers the error of the overhead that was
  /// subtracted, which is each case's own, and how a short kernel finds its threads and caches.
  double offset_us = 0;
  /// What all times of a run may be off by together, so that no mean of them is any better.
  double bias_us = 0;
  bool has_samples = false;
};

/// One case drifts this many times as much as all the cases of a run do together.
inline constexpr double case_drift_factor = 4;

/// The standard deviation, between runs, of what all cases have in common, as a share of the time.
double usual_drift(const Json& report);

/// By case id: those of the passed cases that have a time, hidden ones too.
std::map<std::string, Measurement> measurements_of(const Json& report);

}  // namespace kb
