#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "tensor/philox.hpp"

namespace kb {

/// The random choices behind hidden cases. They use Philox and integer arithmetic alone, since the
/// standard library's distributions and logarithms differ between platforms.
class Dice {
 public:
  static constexpr int64_t largest_size = (int64_t{1} << 40) - 1;

  explicit Dice(Stream stream) : stream_(stream) {}

  /// One of `count` positions, which must not be 0.
  size_t below(size_t count);
  bool one_in(size_t count) { return below(count) == 0; }

  // Both ends of a range are included, and it must not be empty.

  int64_t between(int64_t low, int64_t high);

  /// Equally likely in each octave, and often a power of two, a multiple of 16 or odd. The range
  /// lies within 1 and `largest_size`.
  int64_t size(int64_t low, int64_t high);

  /// With `low` to `high` elements. Can fail only if `high` is less than twice `low`.
  std::optional<Shape> shape(size_t rank, int64_t low, int64_t high);

  std::vector<int64_t> permutation(size_t count);

  /// The cumulative ends of `parts` runs, at least one, that share `total`. Some may be empty.
  std::vector<int64_t> splits(int64_t total, size_t parts);

 private:
  uint64_t word();

  Stream stream_;
  PhiloxPage page_{};
  uint64_t used_ = 0;
};

}  // namespace kb
