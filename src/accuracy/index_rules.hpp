#pragma once

#include <algorithm>
#include <cstdint>

#include "accuracy/indices.hpp"

// The passes of check_indices(), over tensors whose shapes and dtypes it has accepted.

namespace kb {

/// Elements of the index tensor that break one rule.
struct Offences {
  uint64_t count = 0;
  size_t first = SIZE_MAX;

  void note(size_t element) { merge({1, element}); }
  void merge(const Offences& other) {
    count += other.count;
    first = std::min(first, other.first);
  }
};

struct IndexLayout {
  const IndexComparison& comparison;
  /// Of equal rank, at least 1. A reduced dimension is kept with an extent of 1.
  Shape source_shape;
  Shape index_shape;
  size_t dim = 0;

  size_t source_extent() const { return static_cast<size_t>(source_shape[dim]); }
  size_t index_extent() const { return static_cast<size_t>(index_shape[dim]); }
  /// The distance between neighbours along the dimension, in the index tensor.
  size_t index_stride() const;
};

struct PointerOffences {
  Offences out_of_range;
  Offences past_own_position;
  Offences other_value;

  void merge(const PointerOffences& other) {
    out_of_range.merge(other.out_of_range);
    past_own_position.merge(other.past_own_position);
    other_value.merge(other.other_value);
  }
};

/// The rules that concern each index by itself.
PointerOffences find_bad_pointers(const IndexLayout& layout);

/// The element of the source that an index points to. That index must be in range.
size_t pointed_element(const IndexLayout& layout, size_t element);

// For these two, all indices must be in range.

/// Indices that occur earlier in their slice.
Offences find_repeats(const IndexLayout& layout);

/// Indices that do not point to the extreme of their slice.
Offences find_non_extremes(const IndexLayout& layout);

}  // namespace kb
