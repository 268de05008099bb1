#pragma once

// Keeps a directory of cache entries under its cap.
//
// Listing 100,000 entries takes longer than a small evaluation, so runs keep count together in the
// file `usage`. That errs on the high side, and is counted afresh when it leaves no room, and once
// an hour.

#include "base/files.hpp"

namespace kb {

/// Reserves room for a new entry, by evicting those that save fewer seconds per byte. False if they
/// would not free enough. Throws std::system_error.
bool make_room(const fs::path& directory, uint64_t cap_bytes, uint64_t entry_bytes,
               double seconds_saved);

}  // namespace kb
