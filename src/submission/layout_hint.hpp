#pragma once

#include <string>

#include "base/files.hpp"

namespace kb {

/// Says that `path` is no submission, and what to name or do instead where that can be guessed.
/// Looks at the names of files only.
std::string explain_bad_layout(const fs::path& path);

}  // namespace kb
