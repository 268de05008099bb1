#include "process/procfs.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <ctime>
#include <memory>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace kb {
namespace {

/// Skips leading blanks, and gives zero if no digit follows.
template <typename Number>
Number leading_number(std::string_view text, int base = 10) {
  text = trim(text);
  Number number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number, base);
  return number;
}

bool is_gone_or_closed(int error) {
  return error == ENOENT || error == ESRCH || error == EACCES || error == EPERM;
}

std::string read_if_present(const std::string& path) {
  try {
    return read_file(path);
  } catch (const std::system_error& error) {
    if (is_gone_or_closed(error.code().value())) return {};
    throw;
  }
}

/// Whether each page of the range is in memory, and belongs to no file. False if we cannot tell.
bool is_anonymous(pid_t pid, uint64_t address, size_t size) {
  constexpr uint64_t present = uint64_t{1} << 63;
  constexpr uint64_t of_file = uint64_t{1} << 61;
  const int fd = open(fmt::format("/proc/{}/pagemap", pid).c_str(), O_RDONLY | O_CLOEXEC);
  if (fd < 0) return false;
  const Descriptor pagemap(fd, "");
  const auto page = static_cast<uint64_t>(sysconf(_SC_PAGESIZE));
  std::vector<uint64_t> entries((address % page + size + page - 1) / page);
  const auto bytes = static_cast<ssize_t>(entries.size() * sizeof(uint64_t));
  const auto offset = static_cast<off_t>(address / page * sizeof(uint64_t));
  return pread(fd, entries.data(), bytes, offset) == bytes &&
         std::ranges::all_of(
             entries, [](uint64_t entry) { return (entry & (present | of_file)) == present; });
}

}  // namespace

std::string read_proc(pid_t pid, std::string_view name) {
  return read_if_present(fmt::format("/proc/{}/{}", pid, name));
}

size_t proc_field(std::string_view text, std::string_view label) {
  const size_t start = text.find(fmt::format("\n{}", label));
  if (start == std::string_view::npos) return 0;
  return leading_number<size_t>(text.substr(start + 1 + label.size()));
}

std::vector<pid_t> threads_of(pid_t pid) {
  const std::unique_ptr<DIR, int (*)(DIR*)> directory(
      opendir(fmt::format("/proc/{}/task", pid).c_str()), closedir);
  if (!directory && is_gone_or_closed(errno)) return {};
  if (!directory) throw_errno("cannot list a process's threads");
  std::vector<pid_t> threads;
  while (const dirent* entry = readdir(directory.get())) {
    if (const auto thread = leading_number<pid_t>(entry->d_name)) threads.push_back(thread);
  }
  return threads;
}

std::vector<pid_t> children_of(pid_t pid) {
  std::vector<pid_t> children;
  for (const pid_t thread : threads_of(pid)) {
    const std::string list = read_proc(pid, fmt::format("task/{}/children", thread));
    for (const std::string_view word : split(list, ' ')) {
      if (const auto child = leading_number<pid_t>(word)) children.push_back(child);
    }
  }
  return children;
}

std::vector<pid_t> descendants_of(pid_t pid, size_t enough) {
  std::vector<pid_t> found = children_of(pid);
  for (size_t next = 0; next < found.size() && found.size() <= enough; ++next) {
    const std::vector<pid_t> children = children_of(found[next]);
    found.insert(found.end(), children.begin(), children.end());
  }
  return found;
}

bool is_at_rest(pid_t pid) {
  return std::ranges::all_of(threads_of(pid), [&](pid_t thread) {
    const std::string stat = read_proc(pid, fmt::format("task/{}/stat", thread));
    // The state follows the name, which may hold anything.
    return stat.empty() ||
           std::string_view("TZX").find(stat.at(stat.rfind(')') + 2)) != std::string_view::npos;
  });
}

int last_cpu_of(pid_t pid) {
  // It is the 39th field, and the name, which may hold anything, is the second.
  constexpr size_t position_after_name = 37;
  const std::string stat = read_proc(pid, fmt::format("task/{}/stat", pid));
  if (stat.empty()) return -1;
  const auto fields = split(std::string_view(stat).substr(stat.rfind(')')), ' ');
  return fields.size() > position_after_name ? leading_number<int>(fields[position_after_name])
                                             : -1;
}

int64_t cpu_time_of(pid_t pid) {
  clockid_t clock{};
  timespec time{};
  if (clock_getcpuclockid(pid, &clock) != 0 || clock_gettime(clock, &time) != 0) return 0;
  return time.tv_sec * 1'000'000'000 + time.tv_nsec;
}

bool copy_from_process(pid_t pid, uint64_t address, std::span<std::byte> destination) {
  // One call moves at most 2 GiB.
  while (!destination.empty()) {
    const iovec local{destination.data(), destination.size()};
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the address is not in this process.
    const iovec remote{reinterpret_cast<void*>(address), destination.size()};
    const ssize_t count = process_vm_readv(pid, &local, 1, &remote, 1, 0);
    if (count <= 0) return false;
    address += static_cast<size_t>(count);
    destination = destination.subspan(static_cast<size_t>(count));
  }
  return true;
}

bool process_maps_file(pid_t pid, uint64_t address, size_t size, int fd) {
  struct stat file{};
  if (fstat(fd, &file) != 0) throw_errno("cannot inspect a descriptor");
  // Listing the mappings takes a millisecond, and most ranges are plainly the process's own.
  if (size == 0 || is_anonymous(pid, address, size)) return false;
  const std::string identity =
      fmt::format(" {:02x}:{:02x} {} ", major(file.st_dev), minor(file.st_dev), file.st_ino);
  const std::string maps = read_proc(pid, "maps");
  return std::ranges::any_of(split(maps, '\n'), [&](std::string_view line) {
    // A line is "start-end permissions offset device inode path".
    if (line.substr(0, line.find('/')).find(identity) == std::string_view::npos) return false;
    const auto start = leading_number<uint64_t>(line, 16);
    const auto end = leading_number<uint64_t>(line.substr(line.find('-') + 1), 16);
    return address < end && (start <= address || start - address < size);
  });
}

size_t out_of_memory_kills() { return proc_field(read_if_present("/proc/vmstat"), "oom_kill "); }

}  // namespace kb
