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

/// Counts the true lanes of a block's masks, without leaving the vector registers until the end.
template <typename Real>
class LaneCounter {
 public:
  // GCC compiles an implicit constructor for the wrong target on Arm.
  HWY_INLINE LaneCounter() : counts_(Zero(tag)) {}

  HWY_INLINE void add(hn::Mask<hn::ScalableTag<Real>> lanes) {
    if constexpr (has_masked_add) {
      counts_ = IfThenElse(lanes, Add(counts_, Set(tag, 1)), counts_);
    } else {
      counts_ = Sub(counts_, VecFromMask(tag, RebindMask(tag, lanes)));
    }
  }

  HWY_INLINE size_t total() const { return static_cast<size_t>(GetLane(SumOfLanes(tag, counts_))); }

 private:
  static constexpr bool has_masked_add = HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3;
  /// Around a masked add of integers, GCC copies the register twice.
  using Count = std::conditional_t<has_masked_add, Real, hwy::MakeUnsigned<Real>>;
  static constexpr hn::ScalableTag<Count> tag{};
  hn::Vec<hn::ScalableTag<Count>> counts_;
};

/// Calls `visit` with a signed integer of `size` bytes.
template <class Visitor>
HWY_INLINE auto with_integer_of(size_t size, const Visitor& visit) {
  switch (size) {
    case 1: return visit(int8_t());
    case 2: return visit(int16_t());
    case 4: return visit(int32_t());
    default: return visit(int64_t());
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
