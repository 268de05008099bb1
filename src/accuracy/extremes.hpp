#pragma once

#include <cmath>
#include <cstdint>
#include <span>

#include "accuracy/elements.hpp"
#include "accuracy/indices.hpp"

namespace kb {

/// The largest finite magnitude among floats, or `enough` as soon as one reaches that.
double largest_finite(const Reals& floats, double enough = HUGE_VAL);

/// Part of the search for values that beat those which an arg_max or arg_min points to. A NaN beats
/// every number, and nothing beats a NaN.
struct ExtremeSearch {
  /// Of the shape [any, extent, stride]. A slice runs along the middle.
  Reals source;
  size_t extent = 0;
  size_t stride = 0;
  Extreme extreme = Extreme::largest;
  /// The positions of each slice that are searched. There is at least one.
  size_t begin = 0;
  size_t end = 0;
};

inline constexpr size_t most_slices_at_once = 2048;

/// `chosen` holds a valid index for each slice from `first` on. Sets the flag of each that is
/// beaten, and leaves the others alone.
void mark_beaten(const ExtremeSearch& search, size_t first, std::span<const uint64_t> chosen,
                 bool* beaten);

}  // namespace kb
