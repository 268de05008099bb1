#pragma once

// Values that are costly to compute, stored by a digest of all that they depend on.
//
// An entry is one file: a fixed header, its facts as JSON, and a payload of raw bytes. It is
// renamed into place when complete and checksummed when read, so runs can share a directory.
// A damaged entry is a miss, and an entry that cannot be written is not stored:
// neither ever changes a verdict.

#include <functional>
#include <optional>
#include <span>

#include "base/files.hpp"
#include "base/json.hpp"
#include "cache/digest.hpp"

namespace kb {

struct CacheEntry {
  Json facts;
  std::string payload;
};

using MakeEntry = std::function<CacheEntry()>;
/// Gives the entry that all machines of a run use for `key`, having one of them call `make`.
using ShareEntry = std::function<CacheEntry(const Digest& key, const MakeEntry& make)>;

class Cache {
 public:
  /// Gives memory for a payload of that size.
  using Allocate = std::function<std::byte*(size_t)>;

  Cache(const fs::path& directory, uint64_t capacity_bytes, ShareEntry share = {});

  /// The entry, which is made and stored if there is none. The same on all machines of a run.
  CacheEntry remember(const Digest& key, const MakeEntry& make);

  /// With its payload.
  std::optional<CacheEntry> load_entry(const Digest& key);

  std::optional<Json> load(const Digest& key, const Allocate& allocate = {});

  /// Makes room by evicting the entries that save the fewest seconds per byte, unless that would
  /// be this one.
  void store(const Digest& key, const Json& facts, double seconds_saved,
             std::span<const std::byte> payload = {});

  /// Whether writing so many bytes and reading them back is quicker than computing them again.
  static bool pays_off(size_t bytes, double seconds);

 private:
  fs::path directory_;
  uint64_t capacity_bytes_;
  ShareEntry share_;
};

}  // namespace kb
