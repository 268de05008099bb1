#include "cache/eviction.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <limits>
#include <optional>
#include <vector>

#include "base/error.hpp"
#include "cache/entry_header.hpp"

namespace kb {
namespace {

constexpr const char* usage_file_name = "usage";
constexpr double recount_after_seconds = 3600;

constexpr uint64_t disk_block_bytes = 4096;

// Evicting frees this much more than is needed, or every store into a full cache would list it.
constexpr uint64_t slack_divisor = 16;

// An entry that has not been used for this long is worth half as much.
constexpr double stale_after_seconds = 7 * 24 * 3600;

// A draft this old was left by a run that was killed.
constexpr double abandoned_after_seconds = 600;

struct StoredEntry {
  fs::path file;
  uint64_t bytes = 0;
  /// Seconds saved per byte.
  double worth = 0;
};

struct CacheUsage {
  uint64_t bytes = 0;
  double least_worth = std::numeric_limits<double>::infinity();
  std::time_t counted = 0;

  void add(const StoredEntry& entry) {
    bytes += entry.bytes;
    least_worth = std::min(least_worth, entry.worth);
  }
};

StoredEntry weigh(fs::path file, uint64_t size, double seconds_saved, double age) {
  const uint64_t bytes = (size / disk_block_bytes + 1) * disk_block_bytes;
  const double seconds = seconds_saved > 0 ? seconds_saved : 0;
  return {std::move(file), bytes,
          seconds / static_cast<double>(bytes) / (1 + age / stale_after_seconds)};
}

std::optional<StoredEntry> inspect_entry(const fs::path& file) {
  struct stat status{};
  if (file.filename() == usage_file_name || stat(file.c_str(), &status) != 0) return std::nullopt;
  const double age = std::max(0.0, std::difftime(std::time(nullptr), status.st_mtime));
  if (file.extension() == ".tmp") {
    if (age > abandoned_after_seconds) unlink(file.c_str());
    return std::nullopt;
  }
  EntryHeader header;
  if (const int fd = open(file.c_str(), O_RDONLY | O_CLOEXEC); fd >= 0) {
    if (read(Descriptor(fd, "").get(), &header, sizeof header) != sizeof header) header = {};
  }
  return weigh(file, static_cast<uint64_t>(status.st_size), header.seconds_saved, age);
}

/// The cache never takes the last of a disk, which builds and reports need.
uint64_t capacity_of(const fs::path& directory, uint64_t cap_bytes, uint64_t used) {
  return std::min(cap_bytes, used / 2 + fs::space(directory).available / 2);
}

CacheUsage count_and_evict(const fs::path& directory, uint64_t cap_bytes,
                           const StoredEntry& wanted) {
  std::vector<StoredEntry> entries;
  uint64_t used = 0;
  for (const auto& item : fs::directory_iterator(directory)) {
    if (auto entry = inspect_entry(item.path())) {
      used += entry->bytes;
      entries.push_back(std::move(*entry));
    }
  }
  const uint64_t capacity = capacity_of(directory, cap_bytes, used);

  std::ranges::sort(entries, {}, &StoredEntry::worth);
  auto next = entries.begin();
  const auto evict = [&] {
    unlink(next->file.c_str());
    used -= next++->bytes;
  };
  // The cap may be lower than it was.
  while (used > capacity) evict();
  const auto worthier =
      std::ranges::lower_bound(next, entries.end(), wanted.worth, {}, &StoredEntry::worth);
  uint64_t worth_less = 0;
  for (auto it = next; it != worthier; ++it) worth_less += it->bytes;
  if (used + wanted.bytes > capacity && used - worth_less + wanted.bytes <= capacity) {
    while (next != worthier && used + wanted.bytes > capacity - capacity / slack_divisor) evict();
  }
  CacheUsage usage{.counted = std::time(nullptr)};
  for (; next != entries.end(); ++next) usage.add(*next);
  return usage;
}

}  // namespace

bool make_room(const fs::path& directory, uint64_t cap_bytes, uint64_t entry_bytes,
               double seconds_saved) {
  const Descriptor file(
      open((directory / usage_file_name).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600),
      "cannot open the cache");
  TEMP_FAILURE_RETRY(flock(file.get(), LOCK_EX));
  CacheUsage usage;
  if (pread(file.get(), &usage, sizeof usage, 0) != sizeof usage) usage = {};

  const StoredEntry wanted = weigh({}, entry_bytes, seconds_saved, 0);
  const auto has_room_for = [&](uint64_t bytes) {
    const uint64_t capacity = capacity_of(directory, cap_bytes, usage.bytes);
    return usage.bytes <= capacity && bytes <= capacity - usage.bytes;
  };
  const bool may_evict = wanted.worth > usage.least_worth;
  if (std::abs(std::difftime(std::time(nullptr), usage.counted)) > recount_after_seconds ||
      !has_room_for(may_evict ? wanted.bytes : 0)) {
    usage = count_and_evict(directory, cap_bytes, wanted);
  }
  const bool fits = has_room_for(wanted.bytes);
  if (fits) usage.add(wanted);
  write_all(file.get(), std::as_bytes(std::span(&usage, 1)));
  // A process that another thread is starting may hold the descriptor for a while.
  flock(file.get(), LOCK_UN);
  return fits;
}

}  // namespace kb
