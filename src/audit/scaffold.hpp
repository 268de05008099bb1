#pragma once

#include "base/files.hpp"

namespace kb {

/// Writes a small task that passes its audit, and whose function has the directory's name. Throws
/// InputError if that is no fit name, or if the directory holds anything.
void scaffold_task(const fs::path& directory);

}  // namespace kb
