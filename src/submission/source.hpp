#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/json.hpp"
#include "cache/digest.hpp"

namespace kb {

/// A submission's directory, which is only read.
class Source {
 public:
  /// Throws InputError if it is unreadable, neither buildable nor prebuilt, or too large.
  /// `foreign` are directories of ours that may lie inside it, such as the reports'.
  Source(const fs::path& directory, const std::vector<fs::path>& foreign);

  /// Files that are used as they are, with nothing to build or install: those in `parts`, which are
  /// relative, or else all. Throws InputError.
  static Source loose(const fs::path& directory, const std::vector<fs::path>& foreign,
                      const std::optional<std::vector<fs::path>>& parts = {});

  /// Whether it has a build.sh or a wheel.
  static bool is_package(const fs::path& directory);

  bool is_loose() const { return is_loose_; }
  /// Relative and sorted.
  const std::vector<fs::path>& files() const { return files_; }

  /// How the candidate's worker finds operators in the files (see Staging); null for `cann_bench`.
  Json script;
  std::vector<std::string> warnings;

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
  Source() = default;
  void list_files(const fs::path& top, const std::vector<fs::path>& foreign);
  void digest_files();

  fs::path directory_;
  bool has_build_script_ = false;
  bool is_loose_ = false;
  bool self_contained_ = true;
  uint64_t bytes_ = 0;
  /// Relative and sorted, so that a directory comes before its content.
  std::vector<fs::path> files_;
  Digest digest_;
};

/// Whether this entry of a submission is no source: what a build, Git or Python left there.
bool is_leftover(const fs::path& relative);

/// The wheels in `directory`/dist: those named cann_bench*, or else all. Links are passed over,
/// since the judge would read through them what the sandbox hides.
std::vector<fs::path> find_wheels(const fs::path& directory);

}  // namespace kb
