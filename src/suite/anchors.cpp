#include "suite/anchors.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"
#include "suite/discovery.hpp"
#include "suite/literal.hpp"
#include "suite/model_tasks.hpp"

namespace kb {
namespace {

// Prefixes of short names. None begins another, so the first that matches is the longest.
constexpr auto hardware_aliases = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"910_9362", "910b2"},
    {"910b2", "910b2"},
    {"atlas-a2", "910b2"},
    {"910_9361", "910b1"},
    {"910b1", "910b1"},
    {"310p", "310p"},
    {"950pr", "950pr"},
});

/// Bounds the memory that the table's keys take.
constexpr size_t max_anchor_key_length = 1024;

/// The entry of this name, or else of this name in another letter case; empty if there is none.
fs::path entry_named(const fs::path& directory, const std::string& name) {
  std::error_code absent;
  if (fs::exists(fs::symlink_status(directory / name, absent))) return directory / name;
  for (const fs::directory_entry& entry : fs::directory_iterator(directory, absent)) {
    if (equal_ignoring_case(entry.path().filename().native(), name)) return entry;
  }
  return {};
}

fs::path metadata_directory(const fs::path& bench_root, const fs::path& project_root) {
  const fs::path start = plain_path(bench_root);
  const fs::path top = project_root.empty() ? start : plain_path(project_root);
  for (fs::path above = start;; above = above.parent_path()) {
    std::error_code absent;
    if (fs::path found = entry_named(above, "metadata"); fs::is_directory(found, absent)) {
      return found;
    }
    if (above == top || !is_within(above, top)) return {};
  }
}

/// Null, zero and less mean that there is no figure.
std::optional<double> read_time(const Node& entry, std::string_view field,
                                const std::vector<std::string>& hardware_names) {
  const Node* value = entry.find(field);
  if (value && value->is_mapping()) {
    const Node& by_hardware = *std::exchange(value, nullptr);
    for (const std::string& name : hardware_names) {
      if (!value) value = by_hardware.find(name);
    }
  }
  if (!value) return std::nullopt;
  const std::optional<long double> time = number_in(*value);
  if (!time || std::isinf(*time)) {
    throw Malformed(value->line, "case {}: {} must be microseconds or null, not {}", entry.key,
                    field, describe(*value));
  }
  return *time > 0 ? std::optional(static_cast<double>(*time)) : std::nullopt;
}

void collect_anchors(const Node& node, const std::string& prefix,
                     const std::vector<std::string>& hardware_names,
                     std::unordered_map<std::string, Anchors>& table) {
  for (const Node& entry : node.items()) {
    const std::string key = prefix + to_lower(trim(entry.key));
    // KernelBench's files give each task of a level one number.
    if (entry.is_scalar() && prefix.starts_with("level") && number_in(entry) > 0) {
      table[key] = {static_cast<double>(*number_in(entry))};
    }
    if (!entry.is_mapping() || equal_ignoring_case(entry.key, "_metadata")) continue;
    if (key.size() > max_anchor_key_length) throw Malformed(entry.line, "the key is too long");
    if (const auto number = integer_in(Node::string(entry.key, entry.line))) {
      check_spelling(entry, {"baseline_perf_us", "t_hw_us"});
      table[prefix + std::to_string(*number)] = {
          read_time(entry, "baseline_perf_us", hardware_names),
          read_time(entry, "t_hw_us", hardware_names)};
    }
    collect_anchors(entry, key + "/", hardware_names, table);
  }
}

}  // namespace

std::string short_device_name(std::string_view device_name) {
  constexpr std::string_view maker = "ascend";
  const std::string lower = to_lower(device_name);
  std::string name(lower.starts_with(maker) ? trim(std::string_view(lower).substr(maker.size()))
                                            : device_name);
  std::ranges::replace(name, '/', '_');
  return name;
}

std::array<std::string, 2> anchor_prefixes(const TaskSpec& task) {
  if (task.id == ".") return {"", task.directory.filename().string() + "/"};
  // Some suites leave the level out of their keys.
  const size_t level_end = task.id.starts_with("level") ? task.id.find('/') + 1 : 0;
  return {task.id + "/", task.id.substr(level_end) + "/"};
}

fs::path anchor_file(const fs::path& bench_root, const fs::path& project_root,
                     std::string_view hardware) {
  const fs::path found = metadata_directory(bench_root, project_root);
  const fs::path directory = found.empty() ? bench_root / "metadata" : found;
  const std::string name = short_device_name(hardware) + ".json";
  const fs::path file = entry_named(directory, name);
  return file.empty() ? directory / name : file;
}

std::string hardware_id(std::string_view device_name) {
  std::string name = short_device_name(device_name);
  const std::string lower = to_lower(name);
  for (const auto& [prefix, id] : hardware_aliases) {
    if (lower.starts_with(prefix)) return std::string(id);
  }
  return name;
}

AnchorTable::AnchorTable(const fs::path& bench_root, const fs::path& project_root,
                         std::string_view hardware) {
  const fs::path directory = metadata_directory(bench_root, project_root);
  if (directory.empty()) return;
  std::vector<std::string> names = {short_device_name(hardware), hardware_id(hardware)};
  if (hardware.find('/') == std::string_view::npos) names.emplace_back(hardware);
  for (const std::string& name : names) {
    if (file_.empty()) file_ = entry_named(directory, name + ".json");
  }
  if (file_.empty()) return;

  try {
    const Node root = parse_literal(read_document(file_));
    check_all_keys(root);
    collect_anchors(root.as_mapping(), "", names, table_);
  } catch (const Malformed& fault) {
    throw InputError("{}", fault.in(file_));
  }
}

Anchors AnchorTable::filed(const TaskSpec& task, const CaseSpec& spec) const {
  std::vector<std::string> keys;
  for (const std::string& prefix : anchor_prefixes(task)) {
    keys.push_back(prefix + std::to_string(spec.number));
  }
  if (is_python_file(task.directory)) keys.push_back(task.id);
  for (const std::string& key : keys) {
    const auto found = table_.find(to_lower(key));
    if (found == table_.end()) continue;
    Anchors anchors = found->second;
    if (anchors.baseline_us || anchors.t_hw_us) anchors.file = file_;
    return anchors;
  }
  return {};
}

Anchors AnchorTable::find(const TaskSpec& task, const CaseSpec& spec) const {
  Anchors anchors = filed(task, spec);
  if (spec.anchors.t_hw_us) anchors.t_hw_us = spec.anchors.t_hw_us;
  if (spec.anchors.baseline_us) anchors.baseline_us = spec.anchors.baseline_us;
  if (spec.anchors.t_hw_us || spec.anchors.baseline_us) anchors.file = "case loader";
  const auto chosen = spec.choose_baseline ? spec.choose_baseline(anchors) : std::nullopt;
  if (chosen && chosen != anchors.baseline_us) {
    anchors.baseline_us = chosen;
    anchors.file = "scoring scheme";
  }
  return anchors;
}

}  // namespace kb
