#pragma once

#include <vector>

#include "judge/evaluation.hpp"
#include "judge/journal.hpp"
#include "judge/plan.hpp"
#include "judge/trial.hpp"

namespace kb {

/// Takes every planned case to its one record, in order. Cases that must be timed again wait until
/// the others are done, and then share a fresh worker, since starting one takes longer than most
/// cases do.
std::vector<OperatorRecord> run_plan(const Court& court, const std::vector<PlannedTask>& plan,
                                     const GoldenLoader& goldens, const AnchorTable& anchors,
                                     Journal& journal, Progress& progress);

bool names_full_disk(const Failure& failure);

/// Charges a candidate's failure to write to the harness, if the disk is full without its files.
void excuse_full_disk(Failure& failure, Candidate& candidate);

}  // namespace kb
