#pragma once

#include "pipeline/rounds.hpp"

namespace kb {

/// Copies each task's best submission to best/.
void collect_best(const RunDirectory& directory, const RunPlan& plan);

/// Evaluates those once more, since the best of many timings is partly luck, and writes one report
/// on them all, as a leaderboard takes it. Writes none if no submission has built.
void write_closing_report(const Campaign& campaign, const Selection& selection);

}  // namespace kb
