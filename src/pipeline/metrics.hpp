#pragma once

#include "pipeline/standings.hpp"

namespace kb {

/// For each round, over the samples that have reached it: the sums over the tasks of the mean score
/// of that round and of the best submission so far, and pass@k. A sample that stopped because it
/// was correct keeps its last result.
Json figures_by_round(const std::vector<TaskHistory>& tasks, const RunPlan& plan);

/// Compares a report on one operator with a later one that has it: `speedup`, the geometric mean
/// over the public cases that both have timed, and whether that lies `within_noise`.
Json speed_gain(const Json& before, const Json& after);

}  // namespace kb
