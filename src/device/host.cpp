#include "device/host.hpp"

#include <sched.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "device/cpu.hpp"

namespace kb {
namespace {

/// The rest of the first line that starts with `key` and then blanks or a colon.
std::optional<std::string> field(std::string_view text, std::string_view key) {
  for (const std::string_view line : split(text, '\n')) {
    if (!line.starts_with(key)) continue;
    const size_t value = line.find_first_not_of(" \t:", key.size());
    if (value > key.size() && value < line.size()) return std::string(trim(line.substr(value)));
  }
  return std::nullopt;
}

struct CgroupFiles {
  const char* mount;
  const char* limit;
  const char* usage;
  /// Of the memory.stat keys that include the descendants.
  std::string_view prefix;
};

constexpr CgroupFiles cgroup_v1{"sys/fs/cgroup/memory", "memory.limit_in_bytes",
                                "memory.usage_in_bytes", "total_"};
constexpr CgroupFiles cgroup_v2{"sys/fs/cgroup", "memory.max", "memory.current", ""};

size_t room_in_group(const fs::path& group, const CgroupFiles& files) {
  if (!fs::exists(group / files.limit)) return SIZE_MAX;
  const std::string limit = read_file(group / files.limit);
  if (trim(limit) == "max") return SIZE_MAX;
  size_t used = std::stoull(read_file(group / files.usage));
  // Sandboxes that emulate cgroups keep no statistics.
  const std::string stat =
      fs::exists(group / "memory.stat") ? read_file(group / "memory.stat") : "";
  for (const char* cache : {"active_file", "inactive_file"}) {
    const auto bytes = field(stat, fmt::format("{}{}", files.prefix, cache));
    used -= std::min<size_t>(used, std::stoull(bytes.value_or("0")));
  }
  return std::max<size_t>(std::stoull(limit), used) - used;
}

/// Every ancestor limits too. In a container the mount may itself be the process's group.
size_t room_in_hierarchy(const fs::path& root, const CgroupFiles& files, const fs::path& path) {
  fs::path group = root / files.mount;
  size_t room = room_in_group(group, files);
  for (const fs::path& name : path.relative_path()) {
    group /= name;
    room = std::min(room, room_in_group(group, files));
  }
  return room;
}

}  // namespace

std::vector<int> usable_cpus() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) throw_errno("cannot list the CPUs");
  std::vector<int> cpus;
  for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
    if (CPU_ISSET(cpu, &allowed)) cpus.push_back(cpu);
  }
  return cpus;
}

std::string cpu_model(const fs::path& root) {
  const std::string info = read_file(root / "proc/cpuinfo");
  const auto text = [&](const char* key) { return field(info, key).value_or("unknown"); };
  if (field(info, "CPU part")) {
    return fmt::format("Arm implementer {} part {}", text("CPU implementer"), text("CPU part"));
  }
  // A hypervisor may give several generations one name.
  return fmt::format("{} (family {} model {})", text("model name"), text("cpu family"),
                     text("model\t"));
}

bool is_virtual_machine(const fs::path& root) {
  const std::string flags = field(read_file(root / "proc/cpuinfo"), "flags").value_or("");
  return std::ranges::count(split(flags, ' '), "hypervisor") > 0;
}

std::vector<size_t> cache_capacities(const fs::path& root, const std::vector<int>& cpus) {
  std::map<int, size_t> by_level;
  std::set<std::pair<int, std::string>> seen;
  for (const int cpu : cpus) {
    for (int index = 0;; ++index) {
      const fs::path cache =
          root / fmt::format("sys/devices/system/cpu/cpu{}/cache/index{}", cpu, index);
      if (!fs::exists(cache / "size")) break;
      if (trim(read_file(cache / "type")) == "Instruction") continue;
      const int level = std::stoi(read_file(cache / "level"));
      if (!seen.emplace(level, read_file(cache / "shared_cpu_list")).second) continue;
      // The kernel always prints kibibytes.
      by_level[level] += std::stoull(read_file(cache / "size")) << 10;
    }
  }
  std::vector<size_t> capacities;
  for (const auto& level : by_level) {
    if (level.second > 0) capacities.push_back(level.second);
  }
  return capacities;
}

size_t available_memory(const fs::path& root) {
  size_t room = std::stoull(field(read_file(root / "proc/meminfo"), "MemAvailable").value()) << 10;
  if (!fs::exists(root / "proc/self/cgroup")) return room;
  const std::string groups = read_file(root / "proc/self/cgroup");
  // Each line is "number:controllers:path", with no controllers for version 2.
  for (const std::string_view line : split(groups, '\n')) {
    const auto parts = split(line, ':');
    if (parts.size() < 3) continue;
    const fs::path path = line.substr(parts[0].size() + parts[1].size() + 2);
    if (parts[1].empty()) {
      room = std::min(room, room_in_hierarchy(root, cgroup_v2, path));
    } else if (std::ranges::count(split(parts[1], ','), "memory") > 0) {
      room = std::min(room, room_in_hierarchy(root, cgroup_v1, path));
    }
  }
  return room;
}

size_t available_memory() { return available_memory("/"); }

std::string cpu_description() {
  return fmt::format("{}, {} core{}", cpu_model("/"), core_count(), core_count() == 1 ? "" : "s");
}

std::string cpu_hardware_id() {
  std::string id = "cpu-";
  for (const char c : to_lower(cpu_description())) {
    const bool plain = (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9');
    if (plain || id.back() != '-') id += plain ? c : '-';
  }
  return id;
}

}  // namespace kb
