#pragma once

#include <string>
#include <string_view>

#include "base/files.hpp"

namespace kb {

/// A failure of a submission's code, for its author: paths are relative to `site`, where it is
/// installed; frames outside it are left out; and for the usual mistakes
/// the second line says what to do.
std::string advise(std::string_view message, const fs::path& site);

}  // namespace kb
