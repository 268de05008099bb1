#pragma once

// Digests that tell whether two runs judged the same thing.

#include "judge/selection.hpp"

namespace kb {

/// Of the files of the selected tasks.
std::string tasks_version(const Selection& selection, const Settings& settings);

/// What puts runs of different operators on one leaderboard: the "version" of the whole suite, the
/// "anchors_version" of its metadata file, and its counts of operators by "levels" and
/// "categories".
Json describe_suite(const Selection& selection, const Settings& settings,
                    const fs::path& metadata_file);

/// Of these files, and of all in these directories.
std::string installed_digest(const std::vector<fs::path>& paths);

}  // namespace kb
