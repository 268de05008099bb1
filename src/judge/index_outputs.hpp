#pragma once

#include <vector>

#include "judge/outputs.hpp"
#include "judge/record.hpp"
#include "suite/spec.hpp"

namespace kb {

/// Applies the task's `index_gather` rules to a candidate's own outputs, and adds a record for
/// each. Throws the task's CaseError for a rule that does not fit the case.
void check_index_outputs(const TaskSpec& task, const CaseSpec& spec, const Arguments& inputs,
                         const Outputs& outputs, TensorStack& stack,
                         std::vector<OutputRecord>& records);

/// What that takes of the stack: an input that is indexed is drawn there again.
size_t index_check_bytes(const TaskSpec& task, const CaseSpec& spec, const Arguments& inputs);

}  // namespace kb
