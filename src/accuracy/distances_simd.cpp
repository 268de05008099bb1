#include "accuracy/distances.hpp"

#include <cstring>
#include <limits>

#include "tensor/limits.hpp"
#include "tensor/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "accuracy/distances_simd.cpp"
#include <hwy/foreach_target.h>

#include "accuracy/tally_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace kb::HWY_NAMESPACE {
namespace {

constexpr size_t widened_block = 512;

/// Sums lanes of `T` in 64-bit lanes.
template <typename T>
class WideSum {
 public:
  HWY_INLINE WideSum() : low_(Zero(u64)), high_(Zero(u64)) {}

  HWY_INLINE void add(hn::Vec<hn::ScalableTag<T>> lanes) {
    if constexpr (sizeof(T) == 8) {
      add_halves(lanes);
    } else if constexpr (HWY_TARGET == HWY_SCALAR) {
      // Its one lane cannot be read as lanes of another size.
      low_ = Add(low_, Set(u64, GetLane(lanes)));
    } else if constexpr (sizeof(T) == 1) {
      low_ = Add(low_, SumsOf8(lanes));
    } else {
      auto words = BitCast(u32, lanes);
      if constexpr (sizeof(T) == 2)
        words = Add(And(words, Set(u32, 0xFFFF)), hn::ShiftRight<16>(words));
      add_halves(BitCast(u64, words));
    }
  }

  HWY_INLINE double total() const {
    const auto low = static_cast<double>(GetLane(SumOfLanes(u64, low_)));
    const auto high = static_cast<double>(GetLane(SumOfLanes(u64, high_)));
    return low + high * (sizeof(T) == 8 ? 0x1p32 : 1);
  }

 private:
  HWY_INLINE void add_halves(hn::Vec<hn::ScalableTag<uint64_t>> pairs) {
    low_ = Add(low_, And(pairs, Set(u64, UINT32_MAX)));
    high_ = Add(high_, hn::ShiftRight<32>(pairs));
  }

  hn::Vec<hn::ScalableTag<uint64_t>> low_, high_;
};

/// `T` is unsigned, and as wide as `dtype`.
template <typename T>
Distances distances_in(DType dtype, const T* actual, const T* truth, size_t count,
                       double tolerance) {
  const hn::ScalableTag<T> tag;
  constexpr T most = std::numeric_limits<T>::max();
  const auto allowed =
      Set(tag, tolerance < static_cast<double>(most) ? static_cast<T>(tolerance) : most);
  // Flipping the sign makes signed values unsigned ones that lie as far apart.
  const auto flip = Set(tag, lowest_value(dtype) < 0 ? most / 2 + 1 : 0);
  // Any byte but 0 is true.
  const auto ceiling = Set(tag, dtype == DType::boolean ? 1 : most);
  auto largest = Zero(tag);
  WideSum<T> sum;
  size_t mismatches = 0;
  for (size_t i = 0; i < count; i += Lanes(tag)) {
    auto a = Xor(load_before(actual + i, actual + count), flip);
    auto g = Xor(load_before(truth + i, truth + count), flip);
    if constexpr (sizeof(T) == 1) {
      a = Min(a, ceiling);
      g = Min(g, ceiling);
    }
    const auto distance = Sub(Max(a, g), Min(a, g));
    mismatches += CountTrue(tag, Gt(distance, allowed));
    largest = Max(largest, distance);
    sum.add(distance);
  }
  return {mismatches, static_cast<double>(largest_lane<T>(largest)), sum.total()};
}

/// Where one side is uint64 and the other signed, a distance may need 65 bits.
Distances long_distances(const uint64_t* unsigned_side, const uint64_t* signed_side, size_t count,
                         double tolerance) {
  const auto allowed = static_cast<__int128>(std::min(tolerance, 0x1p65));
  Distances total;
  for (size_t i = 0; i < count; ++i) {
    const __int128 difference = __int128{unsigned_side[i]} - static_cast<int64_t>(signed_side[i]);
    const __int128 distance = difference < 0 ? -difference : difference;
    const auto rounded = static_cast<double>(distance);
    total.merge({distance > allowed ? 1U : 0U, rounded, rounded});
  }
  return total;
}

bool has_top_bit(const uint64_t* values, size_t count) {
  auto all = Zero(u64);
  for (size_t i = 0; i < count; i += Lanes(u64))
    all = Or(all, load_before(values + i, values + count));
  return !AllFalse(u64, TestBit(all, Set(u64, uint64_t{1} << 63)));
}

/// `count` is at most `widened_block`.
Distances widened_distances(const Reals& actual, const Reals& truth, size_t first, size_t count,
                            double tolerance) {
  alignas(cache_line) uint64_t buffers[2][widened_block];
  const auto widen = [&](const Reals& reals, uint64_t* buffer) -> const uint64_t* {
    if (size_of(reals.dtype) == sizeof(uint64_t)) return as<uint64_t>(reals.at(first));
    reals.read(first, count, DType::int64, buffer);
    return buffer;
  };
  const uint64_t* a = widen(actual, buffers[0]);
  const uint64_t* g = widen(truth, buffers[1]);
  if (truth.dtype == DType::uint64) std::swap(a, g);
  if ((actual.dtype == DType::uint64 || truth.dtype == DType::uint64) && has_top_bit(a, count)) {
    return long_distances(a, g, count, tolerance);
  }
  if (std::memcmp(a, g, count * sizeof(uint64_t)) == 0) return {};
  return distances_in(DType::int64, a, g, count, tolerance);
}

Distances distances_of(const Reals& actual, const Reals& truth, size_t begin, size_t end,
                       double tolerance) {
  if (actual.dtype != truth.dtype) {
    Distances total;
    for (size_t first = begin; first < end; first += widened_block) {
      total.merge(
          widened_distances(actual, truth, first, std::min(widened_block, end - first), tolerance));
    }
    return total;
  }
  const size_t size = size_of(actual.dtype);
  if (std::memcmp(actual.at(begin), truth.at(begin), (end - begin) * size) == 0) return {};
  return with_integer_of(size, [&]<typename Signed>(Signed) {
    using T = std::make_unsigned_t<Signed>;
    return distances_in(actual.dtype, as<T>(actual.at(begin)), as<T>(truth.at(begin)), end - begin,
                        tolerance);
  });
}

}  // namespace
}  // namespace kb::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kb {

HWY_EXPORT(distances_of);

Distances tally_distances(const Reals& actual, const Reals& truth, size_t begin, size_t end,
                          double tolerance) {
  return HWY_DYNAMIC_DISPATCH(distances_of)(actual, truth, begin, end, tolerance);
}

}  // namespace kb
#endif
