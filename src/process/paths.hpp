#pragma once

#include <map>

#include "process/sandbox.hpp"

namespace kb {

/// In rising order of precedence, where one path is named twice.
enum class Access { read, device, hidden, write };

/// The file policy that both mechanisms enforce. /proc and /dev/shm are left to them.
struct PathPolicy {
  explicit PathPolicy(const Confinement& confinement);

  /// What the closest rule at or above a canonical path says. Without one, it is hidden.
  Access access_to(const fs::path& path) const;

  /// By canonical path, so a directory comes right before its content. Each rule differs from the
  /// one above it.
  std::map<fs::path, Access> rules;
  /// The symbolic links, and their targets, that lead to the open paths as they were named.
  std::map<fs::path, fs::path> links;
};

}  // namespace kb
