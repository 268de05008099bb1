#include "cache/cache.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>

#include "base/phases.hpp"
#include "cache/entry_header.hpp"
#include "cache/eviction.hpp"

namespace kb {
namespace {

// Named for the entries' format, so that another format gets another directory.
constexpr std::string_view entries_directory = "entries-v1";

// Writing to the page cache at 2 GB/s, then reading back and verifying at 5 GB/s.
constexpr double round_trip_bytes_per_second = 1.4e9;

uint64_t entry_checksum(Digest key, std::string_view facts, uint64_t payload_checksum) {
  return key.add(facts).word(0) ^ payload_checksum;
}

bool read_exactly(int fd, void* destination, size_t size, size_t offset) {
  return pread(fd, destination, size, static_cast<off_t>(offset)) == static_cast<ssize_t>(size);
}

}  // namespace

Cache::Cache(const fs::path& directory, uint64_t capacity_bytes, ShareEntry share)
    : directory_(directory / entries_directory),
      capacity_bytes_(capacity_bytes),
      share_(std::move(share)) {
  std::error_code ignored;
  fs::create_directories(directory, ignored);
  // Truths are secrets.
  mkdir(directory_.c_str(), 0700);
}

CacheEntry Cache::remember(const Digest& key, const MakeEntry& make) {
  const auto here = [&] {
    if (auto entry = load_entry(key)) return std::move(*entry);
    const Stopwatch watch;
    CacheEntry entry = make();
    store(key, entry.facts, watch.seconds(), std::as_bytes(std::span(entry.payload)));
    return entry;
  };
  return share_ ? share_(key, here) : here();
}

std::optional<CacheEntry> Cache::load_entry(const Digest& key) {
  std::string payload;
  std::optional<Json> facts = load(key, [&](size_t bytes) {
    payload.resize(bytes);
    return reinterpret_cast<std::byte*>(payload.data());
  });
  if (!facts) return std::nullopt;
  return CacheEntry{std::move(*facts), std::move(payload)};
}

bool Cache::pays_off(size_t bytes, double seconds) {
  return seconds > static_cast<double>(bytes) / round_trip_bytes_per_second;
}

std::optional<Json> Cache::load(const Digest& key, const Allocate& allocate) {
  const int fd = open((directory_ / key.hex()).c_str(), O_RDONLY | O_CLOEXEC);
  if (fd < 0) return std::nullopt;
  const Descriptor owner(fd, "");
  EntryHeader header;
  struct stat status{};
  if (fstat(fd, &status) != 0 || !read_exactly(fd, &header, sizeof header, 0)) return std::nullopt;
  const uint64_t body_bytes = static_cast<uint64_t>(status.st_size) - sizeof header;
  if (header.facts_bytes > body_bytes || header.payload_bytes != body_bytes - header.facts_bytes ||
      (header.payload_bytes > 0 && !allocate)) {
    return std::nullopt;
  }

  std::string facts(header.facts_bytes, '\0');
  std::atomic<bool> whole = read_exactly(fd, facts.data(), facts.size(), sizeof header);
  std::byte* payload = allocate ? allocate(header.payload_bytes) : nullptr;
  const uint64_t sum = checksum({payload, header.payload_bytes}, [&](size_t begin, size_t end) {
    if (!read_exactly(fd, payload + begin, end - begin, sizeof header + facts.size() + begin)) {
      whole = false;
    }
  });
  if (!whole || entry_checksum(key, facts, sum) != header.checksum) return std::nullopt;
  futimens(fd, nullptr);
  return Json::parse(facts);
}

void Cache::store(const Digest& key, const Json& facts, double seconds_saved,
                  std::span<const std::byte> payload) {
  const std::string text = to_text(facts);
  const uint64_t bytes = sizeof(EntryHeader) + text.size() + payload.size();
  try {
    if (!make_room(directory_, capacity_bytes_, bytes, seconds_saved)) return;
    const EntryHeader header{text.size(), payload.size(), seconds_saved,
                             entry_checksum(key, text, checksum(payload))};
    write_file(directory_ / key.hex(), [&](int fd) {
      write_all(fd, std::as_bytes(std::span(&header, 1)));
      write_all(fd, std::as_bytes(std::span(text)));
      write_all(fd, payload);
    });
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): it is computed again.
  }
}

}  // namespace kb
