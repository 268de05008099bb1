#include "cluster/shipment.hpp"

#include <algorithm>

#include "judge/options.hpp"
#include "judge/workbench.hpp"
#include "suite/anchors.hpp"
#include "suite/discovery.hpp"

namespace kb {
namespace {

constexpr size_t most_shipped_files = 200'000;
constexpr uint64_t most_shipped_bytes = uint64_t{4} << 30;

/// A path to a task means nothing on another machine, but its id does.
std::vector<std::string> portable_operators(std::vector<std::string> names,
                                            const Selection& selection) {
  for (std::string& name : names) {
    for (const SelectedTask& task : selection.tasks) {
      if (name.find('/') != std::string::npos && is_named(task.spec, name)) name = task.spec.id;
    }
  }
  return names;
}

void unpack_file(const LinkMessage& message, const fs::path& path) {
  const std::string kind = message.head.at("kind");
  fs::create_directories(kind == "directory" ? path : path.parent_path());
  if (kind == "link") {
    fs::create_symlink(message.payload, path);
  } else if (kind != "directory") {
    write_file(path, message.payload);
    if (kind == "program") fs::permissions(path, fs::perms::owner_exec, fs::perm_options::add);
  }
}

bool is_within_any(const fs::path& path, const std::vector<fs::path>& directories) {
  return std::ranges::any_of(directories, [&](const fs::path& it) { return is_within(path, it); });
}

}  // namespace

Shipment::Shipment(const Settings& settings, const LoadedPlugins& plugins,
                   const Selection& selection, const std::optional<Source>& source,
                   const Digest& key) try {
  job_["key"] = key.hex();
  job_["options"] = options_of(settings);
  job_["options"]["operator"] = portable_operators(settings.filter.operators, selection);
  if (!settings.source_dir.empty()) job_["source"] = fs::canonical(settings.source_dir).native();
  // First, so that its links stay links where it lies inside the suite.
  if (source) add_source(*source);
  add_suite(settings, selection, source);
  add_plugins(plugins);
} catch (const std::system_error& error) {
  throw InputError("cannot ship the files to the cluster: {}", error.what());
}

void Shipment::send(NodeLink& link, const std::string& device) const {
  for (const auto& file : files_) link.send(file.second);
  Json job = job_;
  job["options"]["device"] = device;
  link.send(PackedMessage(job));
}

void Shipment::add_source(const Source& source) {
  add(source.directory(), "directory");
  for (const fs::path& file : source.files()) {
    const fs::path path = source.directory() / file;
    // Reading through a link would hand the submission any file of the driver's.
    if (fs::is_symlink(path)) {
      add_link(fs::read_symlink(path), path);
    } else if (fs::is_directory(path)) {
      add(path, "directory");
    } else {
      add_file(path, path);
    }
  }
}

void Shipment::add_suite(const Settings& settings, const Selection& selection,
                         const std::optional<Source>& source) {
  const fs::path& root = selection.root;
  const bool is_asked_for = !settings.filter.task_dir.empty();
  if (is_asked_for) job_["task_dir"] = selection.directory.native();
  job_["bench_task_dir"] = (is_asked_for ? root : selection.directory).native();

  std::vector<fs::path> skipped = private_paths(settings, root);
  if (source) {
    const fs::path& top = source->directory();
    skipped.insert(skipped.end(), {top, top / "build", top / "dist"});
  }
  std::erase_if(skipped, [&](const fs::path& path) {
    return !is_within(path, root) ||
           std::ranges::any_of(selection.suite, [&](const TaskSpec& task) {
             return is_within(task.directory, path);
           });
  });
  add_tree(root, root, skipped);
  // Anchors above the root are found only inside the installation, which a node has elsewhere.
  const fs::path metadata = anchor_file(root, settings.installation.root, "").parent_path();
  if (!is_within(metadata, root)) add_tree(metadata, root / "metadata", {});
}

void Shipment::add_plugins(const LoadedPlugins& plugins) {
  job_["plugins"] = plugins.names;
  job_["directory"] = fs::current_path().native();
  for (const fs::path& path : plugins.private_paths) {
    // The directory that a plugin lies in may be a whole home.
    const bool holds_plugin =
        std::ranges::count(plugins.private_paths, path, &fs::path::parent_path) > 0;
    const bool is_installed = path.parent_path().native().ends_with("-packages") &&
                              std::ranges::count(plugins.names, path.native()) == 0;
    if (holds_plugin || is_installed || path.extension() == ".pyc") continue;
    if (fs::is_directory(path)) {
      add_tree(path, path, {});
    } else {
      add_trusted_file(path, path);
    }
  }
}

/// Trusted files only, since links are followed.
void Shipment::add_tree(const fs::path& top, const fs::path& place,
                        const std::vector<fs::path>& skipped) {
  const std::vector<Listing> listings = list_tree(top);
  std::map<fs::path, fs::path> listed_as;
  for (const Listing& listing : listings) {
    listed_as[fs::weakly_canonical(listing.directory)] = listing.directory;
  }
  for (const auto& [directory, names, error] : listings) {
    if (directory.filename() == "__pycache__" || is_within_any(directory, skipped)) continue;
    if (error) throw std::system_error(error, "cannot list " + directory.string());
    const fs::path there = plain_path(place / directory.lexically_relative(top));
    add(there, "directory");
    for (const std::string& name : names) {
      const fs::path path = directory / name;
      std::error_code dangling;
      if (name.starts_with('.')) continue;
      if (fs::is_regular_file(path, dangling)) {
        add_trusted_file(path, there / name);
      } else if (dangling) {
        add_link(fs::read_symlink(path), there / name);
      } else if (const auto listed = listed_as.find(fs::canonical(path));
                 listed != listed_as.end() && listed->second != path) {
        add_link(listed->second.lexically_relative(directory), there / name);
      }
    }
  }
}

/// A submission has limits of its own.
void Shipment::add_trusted_file(const fs::path& file, const fs::path& place) {
  if (is_taken(place)) return;
  trusted_bytes_ += fs::file_size(file);
  if (++trusted_files_ > most_shipped_files || trusted_bytes_ > most_shipped_bytes) {
    throw InputError(
        "{}: at most {} files and {} GiB of tasks and plugins are shipped to a cluster",
        file.string(), most_shipped_files, most_shipped_bytes >> 30);
  }
  add_file(file, place);
}

void Shipment::add_file(const fs::path& file, const fs::path& place) {
  const bool runs = (fs::status(file).permissions() & fs::perms::owner_exec) != fs::perms::none;
  add(place, runs ? "program" : "data", read_file(file));
}

void Shipment::add_link(const fs::path& target, const fs::path& place) {
  add(place, "link", target);
  links_.insert(place);
}

void Shipment::add(const fs::path& place, const char* kind, std::string content) {
  if (is_taken(place)) return;
  const Json head{{"type", "file"}, {"place", place.native()}, {"kind", kind}};
  files_.emplace(place, PackedMessage(head, std::move(content)));
}

bool Shipment::is_taken(const fs::path& place) const {
  for (fs::path above = place; above.has_relative_path(); above = above.parent_path()) {
    if (links_.contains(above)) return true;
  }
  return files_.contains(place);
}

Delivery::Delivery(NodeLink& link, fs::path directory) : directory_(std::move(directory)) {
  while (std::optional<LinkMessage> message = link.receive()) {
    if (message->head.at("type") == "job") {
      job_ = std::move(message->head);
      fs::create_directories(working_directory());
      return;
    }
    unpack_file(*message, locate(message->head.value("place", "")));
  }
  throw std::runtime_error("the driver has gone");
}

std::vector<std::string> Delivery::plugins() const {
  std::vector<std::string> plugins = job_.at("plugins");
  for (std::string& name : plugins) {
    if (name.starts_with('/')) name = locate(name);
  }
  return plugins;
}

fs::path Delivery::working_directory() const { return locate(job_.value("directory", "")); }

Settings Delivery::settings(const Installation& installation, const Registries& registries) const {
  Settings settings{.installation = installation,
                    .key = Digest::from_hex(job_.value("key", "")),
                    .reports_dir = directory_ / "reports",
                    .also_private = {directory_}};
  apply_options(settings, job_.at("options"));
  resolve_bench(settings, registries);
  const auto place = [&](const char* name, fs::path& path) {
    if (job_.contains(name)) path = locate(job_.value(name, ""));
  };
  place("source", settings.source_dir);
  place("task_dir", settings.filter.task_dir);
  place("bench_task_dir", settings.bench.task_dir);
  return settings;
}

void Delivery::restore_paths(std::string& text) const {
  const std::string& prefix = mirror_.native();
  for (size_t at = 0; (at = text.find(prefix, at)) != std::string::npos;) {
    text.erase(at, prefix.size());
  }
}

}  // namespace kb
