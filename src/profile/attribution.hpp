#pragma once

// Divides a profile among the calls that were made, by step and position. A kernel's name decides
// nothing, so none can go uncounted by resembling ours.
//
// Call n is step 2n + 1; the steps between hold our transfers. Call 0 did nothing, so its step
// shows what our own tasks are: some at the start, and a marker at the end.

#include <string>
#include <vector>

#include "profile/timeline.hpp"

namespace kb {

struct CallWork {
  /// All that counts towards the call's time.
  Timeline tasks;
  /// How many of them, from the first, ran within the call. The rest are kernels that ran after it,
  /// such as one that converts an output's format.
  size_t within = 0;
  /// Why the profile cannot be believed for this call; empty if it can.
  std::string problem;
};

/// `walls_us` has the judge's clock for each call. Throws BadProfile if no call can be believed.
std::vector<CallWork> attribute(Timeline timeline, const std::vector<double>& walls_us);

}  // namespace kb
