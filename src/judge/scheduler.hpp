#pragma once

#include <vector>

#include "judge/fleet.hpp"

namespace kb {

struct Schedule {
  const std::vector<PlannedTask>& plan;
  const AnchorTable& anchors;
  const GoldenLoader& goldens;
  const Checker& checker;
  /// Where the submission is installed.
  fs::path site;
};

/// Takes every planned case to its one record in `run`. Several cards take the longest cases first,
/// and multi-card cases come last.
void run_plan(Fleet& fleet, const Schedule& schedule, RunRecord& run, Journal& journal,
              Progress& progress, Dispatcher* dispatcher);

}  // namespace kb
