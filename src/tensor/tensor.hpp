#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "tensor/dtype.hpp"

namespace kb {

using Shape = std::vector<int64_t>;

/// Whether a tensor of this shape can be described at all: no negative extent, and a product of
/// the non-zero extents below 2^56, so that sizes in bytes never overflow.
bool is_valid(const Shape& shape);

/// `shape` must be valid.
size_t element_count(const Shape& shape);

/// As in "[2, 3]".
std::string to_string(const Shape& shape);

/// A contiguous, row-major tensor in memory that somebody else owns.
struct TensorView {
  DType dtype = DType::float32;
  Shape shape;
  const std::byte* data = nullptr;

  size_t count() const { return element_count(shape); }
  size_t bytes() const { return count() * size_of(dtype); }
};

}  // namespace kb
