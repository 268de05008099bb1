#pragma once

// A submission as one file: a zip, a tar with or without gzip, xz, bzip2 or zstd, or a bare wheel.
// Its files may lie at the top, or wrapped in directories.

#include <cstdint>
#include <set>
#include <string>
#include <string_view>

#include "base/files.hpp"

namespace kb {

struct ArchiveRules {
  uint64_t expanded_bytes = 1'000'000'000;
  /// Directories count, named or not.
  size_t files = 20'000;
  /// False for a bench that takes any files, such as KernelBench's.
  bool needs_package = true;
  /// Such a submission may mirror the suite, so a directory of these names is no mere wrapping.
  std::set<std::string> suite_directories;
};

/// Reads all of it and writes nothing. Throws RequestRefused, with the reason, if it is damaged,
/// passes a limit, holds a link, a special file or a path outside its root, or is no submission.
void check_archive(std::string_view bytes, const ArchiveRules& rules);

/// Checks likewise, and makes the new directory `destination` the submission.
void unpack_archive(std::string_view bytes, const ArchiveRules& rules, const fs::path& destination);

/// A tar.zst that holds `directory`, with the content of each link in its place. Throws InputError
/// for a link that leads outside it, nowhere or in a circle.
std::string pack_archive(const fs::path& directory);

}  // namespace kb
