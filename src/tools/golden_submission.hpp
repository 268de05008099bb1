#pragma once

#include "judge/selection.hpp"

namespace kb {

/// Makes `settings.source_dir` a prebuilt submission whose operators are the tasks' goldens.
/// Throws InputError for a broken task, or if the directory holds another submission.
void write_golden_submission(const Selection& selection, const Settings& settings,
                             const GoldenLoader& goldens);

}  // namespace kb
