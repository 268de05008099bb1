#pragma once

#include <string>
#include <string_view>

#include "base/files.hpp"

namespace kb {

/// What a failed build's log says about one operator: the first errors in its directory under
/// csrc/ops/, else the first errors anywhere. Empty if no compiler or linker complained.
std::string diagnostics_for(std::string_view log, std::string_view operator_directory);

/// For a log or a traceback that names files in a private copy, which its reader never sees.
std::string with_relative_paths(std::string_view text, const fs::path& directory);

}  // namespace kb
