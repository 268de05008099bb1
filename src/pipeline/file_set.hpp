#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/files.hpp"

namespace kb {

struct SubmittedFile {
  std::string content;
  bool is_executable = false;

  bool operator==(const SubmittedFile&) const = default;
};

/// A submission's sources by relative path.
using FileSet = std::map<std::string, SubmittedFile>;

inline constexpr size_t most_submitted_files = 5000;
inline constexpr size_t most_submitted_bytes = size_t{256} << 20;

/// Why `path` cannot name a file of a submission, or nothing.
std::string problem_with_path(std::string_view path);

/// Reads a directory that untrusted code may have written, without the leftovers of builds. What
/// it passes over for another reason, such as a link, is added to `problems`.
FileSet read_file_set(const fs::path& directory, std::vector<std::string>& problems);

/// For a directory that write_file_set() made.
FileSet read_file_set(const fs::path& directory);

/// Replaces the directory.
void write_file_set(const fs::path& directory, const FileSet& files);

}  // namespace kb
