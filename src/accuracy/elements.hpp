#pragma once

#include <cstddef>
#include <string>

#include "accuracy/checker.hpp"

namespace kb {

/// A tensor as a flat run of real numbers: a complex element counts as two.
struct Reals {
  Reals() = default;
  explicit Reals(const TensorView& tensor);

  const std::byte* at(size_t position) const { return data + position * size_of(dtype); }

  /// Casts `length` of them, from `position` on, to the dtype `to`.
  void read(size_t position, size_t length, DType to, void* destination) const;

  DType dtype = DType::float32;
  const std::byte* data = nullptr;
  size_t count = 0;
};

Shape index_of(size_t element, const Shape& shape);

/// Reads back as the same value in the tensor's dtype.
std::string element_text(const TensorView& tensor, size_t element);

/// `position` counts reals.
WorstElement worst_at(const Comparison& comparison, size_t position);

/// Throws std::invalid_argument unless the two tensors are as `Comparison` promises.
void require_comparable(const Comparison& comparison);

}  // namespace kb
