#pragma once

// Multi-card tasks, which run as one process per rank.

#include <vector>

#include "judge/record.hpp"
#include "judge/workbench.hpp"

namespace kb {

bool is_distributed(const CaseSpec& spec);

struct RankSetup {
  Workbench& workbench;
  /// The healthy cards, which nothing else uses meanwhile. Empty on the CPU.
  std::vector<Card*> cards;
  /// Where the submission is installed; empty for the environment's own.
  fs::path site;
  GoldenSource golden;
  const Checker& checker;
};

/// Checks and times the case, and fills in `record`, which has the suite's anchors already. Every
/// failure ends up in the record.
void judge_on_ranks(const RankSetup& setup, const TaskSpec& task, const CaseSpec& spec,
                    const Target& target, CaseRecord& record);

}  // namespace kb
