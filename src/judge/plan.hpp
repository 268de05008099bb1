#pragma once

// Decides which of the selected tasks a submission is judged on.

#include <vector>

#include "judge/record.hpp"
#include "judge/selection.hpp"
#include "submission/build.hpp"
#include "suite/anchors.hpp"

namespace kb {

/// How the InputError of match_tasks() begins. It is told by its text, which crosses a cluster.
inline constexpr std::string_view unmatched_submission = "the submission matches no";

struct PlannedTask {
  const SelectedTask* task;
  Target target;
};

/// Throws InputError, with the first cause, if not one of the cases is well formed.
void require_runnable_case(const std::vector<const SelectedTask*>& tasks);

/// The tasks that the submission offers. Throws InputError if there is none. Adds a warning for
/// each task left out that is broken or was asked for by name.
std::vector<PlannedTask> match_tasks(const Selection& selection, const Filter& filter,
                                     const Matcher& matcher, const Exports& exports,
                                     std::vector<std::string>& warnings);

/// With a record for each case, yet to be filled in.
OperatorRecord blank_record(const SelectedTask& task);

/// The operators that a failed build, install or import costs: those with a directory under
/// csrc/ops/, else those that were asked for, else a stand-in for the whole submission.
std::vector<OperatorRecord> blame_build(const Selection& selection, const Filter& filter,
                                        const std::vector<std::string>& directories,
                                        const BuildResult& build);

}  // namespace kb
