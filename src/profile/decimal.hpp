#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace kb {

/// A decimal number times 10^`places`, rounded, or nothing if it is no number or too large.
/// Exact, which a double is not for the 19 digits of a timestamp.
std::optional<int64_t> parse_decimal(std::string_view text, int places);

// Far beyond any real value, and small enough that sums of them do not overflow.
inline constexpr int64_t max_timestamp_ns = 8'000'000'000'000'000'000;
inline constexpr int64_t max_duration_ns = 3'600'000'000'000;

}  // namespace kb
