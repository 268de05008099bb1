#pragma once

// The loops that measure one core's peaks, on the widest instruction set that it has.

#include <array>
#include <cstddef>
#include <span>

namespace kb {

enum class Traffic { read, read_streams, write, stream, set, copy, stream_copy, stream_sum };

inline constexpr std::array traffic_patterns = {
    Traffic::read, Traffic::read_streams, Traffic::write,       Traffic::stream,
    Traffic::set,  Traffic::copy,         Traffic::stream_copy, Traffic::stream_sum};

/// A buffer for `move_data` is aligned to this many bytes, and a multiple of it long.
inline constexpr size_t probe_block_bytes = 4096;

/// Reads or writes all of `buffer`, `passes` times. Returns the bytes moved.
double move_data(Traffic pattern, std::span<float> buffer, size_t passes);

/// Runs independent float32 multiply-adds. Returns the operations done, two for each.
double multiply_add(size_t steps);

}  // namespace kb
