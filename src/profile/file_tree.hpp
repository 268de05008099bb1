#pragma once

#include <fmt/format.h>

#include <string>
#include <vector>

#include "base/files.hpp"
#include "profile/timeline.hpp"

namespace kb {

// A profile of a thousand kernels in each of a hundred calls takes a fifth of this.
inline constexpr size_t max_profile_file_bytes = size_t{1} << 30;

/// The files below a directory that untrusted code has written. No link is followed, not even one
/// in the directory's own place, and only regular files are read. All methods throw BadProfile.
class FileTree {
 public:
  explicit FileTree(const fs::path& directory);

  /// The files whose names match a pattern such as "op_summary_*.csv", relative and sorted.
  std::vector<fs::path> find(const char* pattern) const;

  std::string read(const fs::path& file) const;

  /// Gives `parse` the file's text, and puts the file's name before the message of a BadProfile.
  auto parse(const fs::path& file, auto parse) const {
    const std::string text = read(file);
    try {
      return parse(std::string_view(text));
    } catch (const BadProfile& error) {
      throw BadProfile(fmt::format("{}: {}", file.filename().string(), error.what()));
    }
  }

 private:
  fs::path directory_;
  Descriptor root_;
};

}  // namespace kb
