#pragma once

#include <set>
#include <string>
#include <vector>

#include "base/files.hpp"

namespace kb {

struct Listing {
  fs::path directory;
  /// The names of everything in it.
  std::set<std::string> names;
  /// Why it could not be listed, if so.
  std::error_code error;
};

/// `top` and the directories below it, in order of path, less those whose name begins with a dot.
/// Symbolic links are followed, but no directory is listed twice, and a link to a directory that
/// holds it is left alone.
std::vector<Listing> list_tree(const fs::path& top);

/// Absolute, without `.`, `..` or a trailing slash. Links are not resolved.
fs::path plain_path(const fs::path& path);

}  // namespace kb
