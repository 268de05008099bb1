#pragma once

#include "base/json.hpp"
#include "profile/file_tree.hpp"

namespace kb {

/// The one kernel_details.csv in `tree`, or else, if allowed, the parts of its one op_summary.
/// Empty if there is none. Throws BadProfile if there are several profiles.
std::vector<fs::path> find_kernel_tables(const FileTree& tree, bool accepts_op_summary);

/// "rows", "total_us", and under "kernels" the same by name, longest first. `path` is a table, or
/// a directory with one profile. Throws InputError.
Json summarise_kernels(const fs::path& path);

}  // namespace kb
