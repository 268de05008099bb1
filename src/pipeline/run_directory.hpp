#pragma once

// All that a run has made; docs/pipeline.md lists the files. Each is written whole or not at all,
// and a step's last file marks it as done, so a run can be killed anywhere.

#include <optional>
#include <string>

#include "base/files.hpp"
#include "base/json.hpp"

namespace kb {

inline constexpr int pipeline_format_version = 1;

class RunDirectory {
 public:
  explicit RunDirectory(const fs::path& path) : path_(fs::weakly_canonical(fs::absolute(path))) {}

  const fs::path& path() const { return path_; }
  fs::path pipeline_file() const { return path_ / "pipeline.yaml"; }
  fs::path templates() const { return path_ / "templates"; }
  fs::path report_stem() const { return path_ / "report"; }
  fs::path report_file() const { return path_ / "report.json"; }
  fs::path best(const std::string& task) const { return path_ / "best" / task; }
  /// Laid out as a round is.
  fs::path start(const std::string& task) const { return path_ / "tasks" / task / "start"; }
  fs::path round(const std::string& task, int sample, int round) const;
  /// Holds the cause while a sample cannot go on.
  fs::path stall_file(const std::string& task, int sample) const;
  /// To be pasted into a shell.
  std::string resume_command() const;

  /// Makes it, for its owner alone, and locks it. Throws InputError if it holds anything.
  void create();
  /// Throws InputError if another process has the lock.
  void lock();
  bool is_in_use() const;

  /// Throws InputError if this is no run directory, or one of another format.
  Json read_manifest() const;
  void write_manifest(const Json& manifest) const;

 private:
  fs::path path_;
  Descriptor lock_;
};

/// Like write_file(), but the content also outlasts a power cut: for what has been paid for.
void write_durably(const fs::path& file, std::string_view content);

/// Throws InputError for a damaged file.
Json read_stored_json(const fs::path& file);

}  // namespace kb
