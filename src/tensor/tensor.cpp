#include "tensor/tensor.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace kb {

bool is_valid(const Shape& shape) {
  int64_t count = 1;
  for (const int64_t extent : shape) {
    if (extent < 0 || __builtin_mul_overflow(count, std::max<int64_t>(extent, 1), &count)) {
      return false;
    }
  }
  return count < int64_t{1} << 56;
}

size_t element_count(const Shape& shape) {
  size_t count = 1;
  for (const int64_t extent : shape) count *= static_cast<size_t>(extent);
  return count;
}

std::string to_string(const Shape& shape) { return fmt::format("[{}]", fmt::join(shape, ", ")); }

}  // namespace kb
