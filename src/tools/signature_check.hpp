#pragma once

#include "judge/plan.hpp"
#include "judge/reference.hpp"
#include "tools/findings.hpp"

namespace kb {

/// Compares the keywords of each case with what the target takes. `reference` has been switched to
/// the task, and `worker` has imported or read the submission. Throws CaseError.
void check_signature(const PlannedTask& planned, Reference& reference, Worker& worker,
                     Findings& findings);

}  // namespace kb
