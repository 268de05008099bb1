#pragma once

#include "judge/selection.hpp"

namespace kb {

struct PackagedGoldens {
  size_t count = 0;
  /// One for each task that was left out.
  std::vector<std::string> warnings;
};

/// Makes `settings.source_dir` a submission whose operators are the tasks' goldens: a prebuilt one,
/// or KernelBench's answers. Throws InputError for a broken task, or if the directory holds another
/// submission.
PackagedGoldens write_golden_submission(const Selection& selection, const Settings& settings,
                                        const GoldenLoader& goldens);

}  // namespace kb
