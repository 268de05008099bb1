#pragma once

#include "judge/candidate.hpp"

namespace kb {

bool names_full_disk(const Failure& failure);

/// Charges a candidate's failure to write to the harness, if the disk is full without its files.
void excuse_full_disk(Failure& failure, Candidate& candidate);

/// Leaves a failure to start, for want of space say, to be met and recorded by the next case.
void replace_worker(Candidate& candidate);

}  // namespace kb
