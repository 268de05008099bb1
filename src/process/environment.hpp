#pragma once

#include <string>
#include <vector>

#include "process/child.hpp"

namespace kb {

/// The child's "NAME=value" entries.
std::vector<std::string> environment_for(const Launch& launch);

/// Whether a sandbox passes on this variable of ours.
bool is_safe_variable(std::string_view name, std::string_view value);

}  // namespace kb
