#pragma once

#include <array>
#include <cstdint>
#include <variant>

#include "tensor/generate.hpp"

// What generate() reduces a recipe to, and the loop that draws it.

namespace kb {

/// One element's bytes, repeated.
struct ConstantDraw {
  std::array<std::byte, 8> element{};
};

/// `first` and the `extra` integers that follow it, in wrapping arithmetic.
struct IntegerDraw {
  uint64_t first = 0;
  uint64_t extra = 0;
};

/// The bounds are finite in the dtype.
struct UniformDraw {
  double low = 0;
  double high = 0;
  /// Whether a random half of the values are NaN.
  bool with_nan = false;
};

/// Clipped to bounds that are finite in the dtype. Integers are rounded to nearest.
struct NormalDraw {
  double low = 0;
  double high = 0;
  double mean = 0;
  double deviation = 0;
};

struct Draw {
  std::variant<ConstantDraw, IntegerDraw, UniformDraw, NormalDraw> values;
  DType dtype = DType::float32;
  DType stored_as = DType::float32;
  Stream stream;
  /// Whether to write past the caches, which spares reading the old content.
  bool bypass_cache = false;
};

/// Elements are drawn in chunks of this many, each from Philox pages of its own.
inline constexpr size_t draw_chunk = 1024;

/// Writes elements [begin, end) of the tensor at `destination`. Unless the draw is constant,
/// `begin` is a multiple of `draw_chunk`.
void draw_elements(const Draw& draw, size_t begin, size_t end, std::byte* destination);

}  // namespace kb
