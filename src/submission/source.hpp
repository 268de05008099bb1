#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"
#include "cache/digest.hpp"

namespace kb {

/// A submission's directory, which is only read.
class Source {
 public:
  /// Throws InputError if it is unreadable, neither buildable nor prebuilt, or too large.
  /// `foreign` are directories of ours that may lie inside it, such as the reports'.
  Source(const fs::path& directory, const std::vector<fs::path>& foreign);

  const fs::path& directory() const { return directory_; }
  bool has_build_script() const { return has_build_script_; }

  /// Covers the names, modes and content of all that counts: not the leftovers of earlier builds.
  const Digest& digest() const { return digest_; }
  /// False if a link leads outside, to content that the digest does not cover.
  bool is_self_contained() const { return self_contained_; }

  void copy_to(const fs::path& destination) const;

  /// The names under csrc/ops/.
  std::vector<std::string> operator_directories() const;

 private:
  void list_files(const std::vector<fs::path>& foreign);

  fs::path directory_;
  bool has_build_script_ = false;
  bool self_contained_ = true;
  /// Relative and sorted, so that a directory comes before its content.
  std::vector<fs::path> files_;
  Digest digest_;
};

/// The wheels in `directory`/dist: those named cann_bench*, or else all. Links are passed over,
/// since the judge would read through them what the sandbox hides.
std::vector<fs::path> find_wheels(const fs::path& directory);

}  // namespace kb
