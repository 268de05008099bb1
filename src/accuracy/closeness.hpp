#pragma once

#include <algorithm>
#include <cstdint>

#include "accuracy/elements.hpp"

namespace kb {

/// The sums and counts behind `allclose`.
struct Closeness {
  uint64_t mismatches = 0;
  /// The most by which a distance exceeds its tolerance; infinite for a NaN or Inf out of place.
  double worst_excess = 0;
  /// Over the finite distances.
  double sum_d = 0;
  double max_d = 0;

  void merge(const Closeness& other) {
    mismatches += other.mismatches;
    worst_excess = std::max(worst_excess, other.worst_excess);
    sum_d += other.sum_d;
    max_d = std::max(max_d, other.max_d);
  }
};

struct ClosenessPass {
  /// Floats of one dtype.
  Reals actual;
  Reals truth;
  double atol = 0;
  double rtol = 0;
};

Closeness tally_closeness(const ClosenessPass& pass, size_t begin, size_t end);

}  // namespace kb
