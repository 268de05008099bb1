#pragma once

#include <algorithm>
#include <cstdint>

#include "accuracy/elements.hpp"

namespace kb {

/// The sums and counts behind the comparison of integers.
struct Distances {
  uint64_t mismatches = 0;
  double largest = 0;
  double sum = 0;

  void merge(const Distances& other) {
    mismatches += other.mismatches;
    largest = std::max(largest, other.largest);
    sum += other.sum;
  }
};

/// Both are bools, or integers of any two dtypes. Distances do not wrap, and those above
/// `tolerance`, which is not negative, are mismatches.
Distances tally_distances(const Reals& actual, const Reals& truth, size_t begin, size_t end,
                          double tolerance);

}  // namespace kb
