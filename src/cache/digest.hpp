#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "base/files.hpp"

namespace kb {

/// A SHA-256 over a sequence of fields. Submissions choose part of what is digested, so a fast
/// hash, whose collisions can be made, would let one take another's cache entry.
class Digest {
 public:
  Digest& add(std::string_view field);
  Digest& add(int64_t field) { return add(std::to_string(field)); }
  /// A file's content. Throws std::system_error.
  Digest& add_file(const fs::path& file);

  std::string hex() const;
  /// The inverse of hex().
  static Digest from_hex(std::string_view hex);
  /// One of the digest's four 64-bit words.
  uint64_t word(size_t position) const;

 private:
  std::string state_;
};

/// Bulk data is checksummed in pieces that stay in a core's cache.
inline constexpr size_t checksum_piece_bytes = 256 << 10;

/// A fast hash on all cores, against damage only. `fill(begin, end)`, if given, is called for each
/// piece just before it is hashed.
uint64_t checksum(std::span<const std::byte> bytes,
                  const std::function<void(size_t, size_t)>& fill = {});

}  // namespace kb
