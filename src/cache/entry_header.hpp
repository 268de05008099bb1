#pragma once

#include <cstdint>

namespace kb {

/// What each file of the cache begins with.
struct EntryHeader {
  uint64_t facts_bytes = 0;
  uint64_t payload_bytes = 0;
  double seconds_saved = 0;
  uint64_t checksum = 0;
};

}  // namespace kb
