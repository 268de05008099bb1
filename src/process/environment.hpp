#pragma once

#include <string>
#include <vector>

#include "process/child.hpp"

namespace kb {

/// Begins the variable by which the descendants of a child without a sandbox are known.
inline constexpr std::string_view child_mark = "KERNEL_BENCH_CHILD_";

/// The child's "NAME=value" entries.
std::vector<std::string> environment_for(const Launch& launch);

/// Whether a sandbox passes on this variable of ours.
bool is_safe_variable(std::string_view name, std::string_view value);

}  // namespace kb
