#pragma once

// Whether times have changed by more than two runs of the same kernel differ.

#include <span>
#include <vector>

#include "board/noise.hpp"

namespace kb {

/// One case in both runs.
struct TimePair {
  Measurement before;
  Measurement after;
};

/// New time over old; for several cases, a geometric mean in which very short ones weigh less.
struct TimeChange {
  double ratio = 1;
  /// What the ratio would be at the least and at the most, without the noise.
  double low = 1;
  double high = 1;
};

class ChangeMeter {
 public:
  /// Learns how much single cases drift on this machine from how much the cases of each operator
  /// disagree about its change. `drift` is as usual_drift() gives it.
  ChangeMeter(const std::vector<std::vector<TimePair>>& operators, double drift);

  /// `pairs` is not empty. `tests` such intervals are looked at together, and each is widened so
  /// that even one of them seldom misleads.
  TimeChange measure(std::span<const TimePair> pairs, size_t tests) const;

 private:
  double drift_;
  /// The mean size of one case's drift between the two runs.
  double case_drift_;
};

}  // namespace kb
