#pragma once

// Multi-card tasks, which run as one process per rank. Trusted ranks make all the inputs and truths
// of a case and end before the candidate's begin, since a card may serve only one HCCL group.

#include <vector>

#include "judge/record.hpp"
#include "judge/workbench.hpp"

namespace kb {

bool is_distributed(const CaseSpec& spec);

class Reference;

struct RankSetup {
  Workbench& workbench;
  /// The healthy cards, which nothing else uses meanwhile. Empty on the CPU.
  std::vector<Card*> cards;
  /// Where the submission is installed; empty for the environment's own.
  fs::path site;
  GoldenSource golden;
  const Checker& checker;
  /// For a bound that the suite does not give.
  std::function<Peaks()> peaks;
  /// Runs a Python checker. run_golden_ranks() needs none.
  Reference* reference = nullptr;
};

/// Checks and times the case, and fills in `record`, which has the suite's anchors already. Every
/// failure ends up in the record.
void judge_on_ranks(const RankSetup& setup, const TaskSpec& task, const CaseSpec& spec,
                    const Target& target, CaseRecord& record);

/// The trusted half of judge_on_ranks(): runs the golden and, in a timed run, fills in the anchors
/// that `record` lacks. Throws CaseError.
void run_golden_ranks(const RankSetup& setup, const TaskSpec& task, const CaseSpec& spec,
                      CaseRecord& record);

}  // namespace kb
