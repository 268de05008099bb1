// What the checkers' vector loops share. Included once per SIMD target.

#if defined(KB_TALLY_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KB_TALLY_LANES_INL
#undef KB_TALLY_LANES_INL
#else
#define KB_TALLY_LANES_INL
#endif

#include <algorithm>
#include <cstring>

#include "tensor/float_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace kb::HWY_NAMESPACE {

/// Counts the true lanes of a block's masks. Only AVX-512 has them as bits, which are quick to
/// count.
template <typename Real>
class LaneCounter {
 public:
  // GCC compiles an implicit constructor for the wrong target on Arm.
  HWY_INLINE LaneCounter() : by_lane_(Zero(counts)) {}

  HWY_INLINE void add(hn::Mask<hn::ScalableTag<Real>> lanes) {
    if constexpr (masks_are_bits) {
      count_ += CountTrue(hn::ScalableTag<Real>(), lanes);
    } else {
      by_lane_ = Sub(by_lane_, VecFromMask(counts, RebindMask(counts, lanes)));
    }
  }

  HWY_INLINE size_t total() const {
    return masks_are_bits ? count_ : GetLane(SumOfLanes(counts, by_lane_));
  }

 private:
  static constexpr bool masks_are_bits = HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3;
  static constexpr hn::ScalableTag<hwy::MakeUnsigned<Real>> counts{};
  hn::Vec<hn::ScalableTag<hwy::MakeUnsigned<Real>>> by_lane_;
  size_t count_ = 0;
};

/// Calls `visit` with a signed integer of `size` bytes.
template <class Visitor>
HWY_INLINE auto with_integer_of(size_t size, const Visitor& visit) {
  switch (size) {
    // NOLINTNEXTLINE(bugprone-branch-clone): the types differ.
    case 1: return visit(int8_t{0});
    case 2: return visit(int16_t{0});
    case 4: return visit(int32_t{0});
    default: return visit(int64_t{0});
  }
}

/// Lanes at or past `end` are zero.
template <typename T>
HWY_INLINE auto load_before(const T* data, const T* end) {
  const hn::ScalableTag<T> tag;
  if (HWY_LIKELY(static_cast<size_t>(end - data) >= Lanes(tag))) return LoadU(tag, data);
  T padded[HWY_MAX_BYTES / sizeof(T)] = {};
  std::memcpy(padded, data, static_cast<size_t>(end - data) * sizeof(T));
  return LoadU(tag, padded);
}

/// Highway 1.0 reduces no bytes.
template <typename T>
HWY_INLINE T largest_lane(hn::Vec<hn::ScalableTag<T>> vector) {
  const hn::ScalableTag<T> tag;
  T lanes[HWY_MAX_BYTES / sizeof(T)];
  StoreU(vector, tag, lanes);
  T largest = lanes[0];
  for (size_t i = 0; i < Lanes(tag); ++i) largest = std::max(largest, lanes[i]);
  return largest;
}

}  // namespace kb::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
