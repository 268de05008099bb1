#pragma once

#include "judge/outputs.hpp"
#include "judge/ranks.hpp"

namespace kb {

/// What the golden returned on one rank.
struct RankTruth {
  Outputs outputs;
  bool works_in_place = false;
};

/// Onto the stack. Throws the task's CaseError if there is nothing to compare.
RankTruth take_rank_truth(Worker& worker, const CallReply& reply, TensorStack& stack);

/// Compares every output of a rank's last call, with no native result and no index rule. Throws
/// CaseError unless all are right. `records` keeps the first figures, or else the failing ones.
void examine_rank(const RankSetup& setup, const TaskSpec& task, size_t rank, Worker& worker,
                  const CallReply& reply, const RankTruth& truth,
                  std::vector<OutputRecord>& records);

}  // namespace kb
