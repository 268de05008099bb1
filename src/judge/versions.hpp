#pragma once

// Digests that tell whether two runs judged the same thing.

#include "judge/selection.hpp"

namespace kb {

/// Of the files of the selected tasks.
std::string tasks_version(const Selection& selection, const Settings& settings);

/// Of these files, and of all in these directories.
std::string installed_digest(const std::vector<fs::path>& paths);

}  // namespace kb
