#pragma once

// What a node needs for an evaluation: the suite, the submission, the plugins and the settings.
//
// A file has the same path on the node as on the driver, below a directory of the run's. So a
// submission that lies among the tasks, or tasks beside a plugin, do so there too.

#include <map>
#include <set>
#include <vector>

#include "cluster/link.hpp"
#include "judge/selection.hpp"
#include "submission/source.hpp"

namespace kb {

/// The driver's side. Files are read once, so that a node that comes late gets the same.
class Shipment {
 public:
  /// Throws InputError if the files are unreadable or too large.
  Shipment(const Settings& settings, const LoadedPlugins& plugins, const Selection& selection,
           const std::optional<Source>& source, const Digest& key);

  void send(NodeLink& link, const std::string& device) const;

 private:
  void add_source(const Source& source);
  void add_suite(const Settings& settings, const Selection& selection,
                 const std::optional<Source>& source);
  void add_plugins(const LoadedPlugins& plugins);
  void add_tree(const fs::path& top, const fs::path& place, const std::vector<fs::path>& skipped);
  void add_trusted_file(const fs::path& file, const fs::path& place);
  void add_file(const fs::path& file, const fs::path& place);
  void add_link(const fs::path& target, const fs::path& place);
  void add(const fs::path& place, const char* kind, std::string content = {});
  /// Whether something has been put there, or a link above it.
  bool is_taken(const fs::path& place) const;

  std::map<fs::path, PackedMessage> files_;
  std::set<fs::path> links_;
  size_t trusted_files_ = 0;
  uint64_t trusted_bytes_ = 0;
  Json job_{{"type", "job"}};
};

/// The node's side.
class Delivery {
 public:
  /// Receives a shipment into `directory`. Throws std::runtime_error if the link ends first.
  Delivery(NodeLink& link, fs::path directory);

  /// As for --plugin, from working_directory().
  std::vector<std::string> plugins() const;
  fs::path working_directory() const;

  /// `registries` must have what the plugins add.
  Settings settings(const Installation& installation, const Registries& registries) const;

  /// Puts the driver's paths for ours, so that a message names the user's own files.
  void restore_paths(std::string& text) const;

 private:
  /// Ours, for one of the driver's.
  fs::path locate(const fs::path& path) const { return mirror_ / path.relative_path(); }

  fs::path directory_;
  fs::path mirror_ = directory_ / "driver";
  Json job_;
};

}  // namespace kb
