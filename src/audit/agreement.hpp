#pragma once

// Checks that the files of a task say the same, without running a case.

#include "audit/audit.hpp"

namespace kb {

void check_description(const TaskSpec& task, TaskAudit& audit);

/// For a task that could be read. `golden` is absent if it was not loaded.
void check_agreement(const SelectedTask& task, const std::optional<Golden>& golden,
                     TaskAudit& audit);

/// Whether it takes tensors, and is no attr.
bool is_input(const Parameter& parameter, const TaskSpec& task);

/// For values in tagged form. A tuple equals a list, and 1 equals 1.0.
bool is_same_value(const Json& one, const Json& other);

/// A value in tagged form, for a message.
std::string value_text(const Json& value);

}  // namespace kb
