#include "accuracy/closeness.hpp"

#include <cmath>
#include <cstring>
#include <optional>

#include "tensor/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "accuracy/closeness_simd.cpp"
#include <hwy/foreach_target.h>

#include "accuracy/tally_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace kb::HWY_NAMESPACE {
namespace {

// Keeps float32 sums short.
constexpr size_t block_size = 4096;

/// `count` is a multiple of the lane count, here and below.
template <class Format>
Closeness rounded_closeness(const ClosenessPass& pass, const void* actual, const void* truth,
                            size_t count) {
  using Real = Format::Real;
  const hn::ScalableTag<Real> tag;
  const auto atol = round_to<Format>(Set(tag, static_cast<Real>(pass.atol)));
  const auto rtol = Set(tag, static_cast<Real>(pass.rtol));
  const auto infinity = Set(tag, INFINITY);
  auto excess = Zero(tag), sum_d = Zero(tag), max_d = Zero(tag);
  LaneCounter<Real> matches;
  for (size_t i = 0; i < count; i += Lanes(tag)) {
    const auto a = Format::load(actual, i);
    const auto g = Format::load(truth, i);
    const auto d = round_to<Format>(Abs(Sub(a, g)));
    const auto allowed = round_to<Format>(Add(atol, round_to<Format>(Mul(rtol, Abs(g)))));
    const auto finite = Lt(d, infinity);
    const auto same = Or(Eq(a, g), And(IsNaN(a), IsNaN(g)));
    const auto close = Or(same, And(finite, Le(d, allowed)));
    sum_d = Add(sum_d, IfThenElseZero(finite, d));
    max_d = Max(max_d, IfThenElseZero(finite, d));
    matches.add(close);
    const auto over = IfThenElse(Gt(d, allowed), Sub(d, allowed), infinity);
    excess = Max(excess, IfThenZeroElse(close, over));
  }
  return {count - matches.total(), GetLane(MaxOfLanes(tag, excess)),
          GetLane(SumOfLanes(tag, sum_d)), GetLane(MaxOfLanes(tag, max_d))};
}

/// For 16-bit floats, where rounding three times costs more than all else. Rounding keeps the order
/// of a distance and its tolerance, so it can be left out if the tolerance is first lowered by more
/// than rounding could. Nothing if a value is not within that.
template <class Format>
std::optional<Closeness> clear_closeness(const ClosenessPass& pass, const void* actual,
                                         const void* truth, size_t count) {
  if (!(pass.atol >= 0 && pass.rtol >= 0 && pass.rtol <= 1)) return std::nullopt;
  const Floats lowered = Set(f32, 1 - 0x1p-7F);
  const Floats underflow = Set(f32, std::is_same_v<Format, Float16Lanes> ? 0x1p-24F : 0x1p-126F);
  const Floats atol =
      Sub(Mul(round_to<Format>(Set(f32, static_cast<float>(pass.atol))), lowered), underflow);
  const Floats rtol = Mul(Set(f32, static_cast<float>(pass.rtol)), lowered);
  Floats sum_d = Zero(f32), max_d = Zero(f32);
  auto unclear = IsNaN(Zero(f32));
  for (size_t i = 0; i < count; i += Lanes(f32)) {
    const Floats a = Format::load(actual, i);
    const Floats g = Format::load(truth, i);
    const Floats difference = Sub(a, g);
    const Floats d = IfThenElseZero(Eq(difference, difference), Abs(difference));
    unclear = Or(unclear, Or(Xor(IsNaN(a), IsNaN(g)), Gt(d, MulAdd(rtol, Abs(g), atol))));
    sum_d = Add(sum_d, d);
    max_d = Max(max_d, d);
  }
  const float largest = GetLane(round_to<Format>(MaxOfLanes(f32, max_d)));
  if (!AllFalse(f32, unclear) || std::isinf(largest)) return std::nullopt;
  return Closeness{.sum_d = GetLane(SumOfLanes(f32, sum_d)), .max_d = largest};
}

template <class Format>
Closeness closeness_in(const ClosenessPass& pass, size_t begin, size_t end) {
  constexpr size_t size = sizeof(typename Format::Stored);
  Closeness total;
  bool last_was_close = true;
  const auto add_block = [&](const void* actual, const void* truth, size_t count) HWY_ATTR {
    std::optional<Closeness> block;
    if constexpr (size == 1) {
      if (std::memcmp(actual, truth, count) == 0) return;
    } else if constexpr (size == 2) {
      if (last_was_close) block = clear_closeness<Format>(pass, actual, truth, count);
    }
    if (!block) block = rounded_closeness<Format>(pass, actual, truth, count);
    last_was_close = block->mismatches == 0;
    total.merge(*block);
  };
  const size_t rest = (end - begin) % lane_multiple;
  end -= rest;
  for (size_t first = begin; first < end; first += block_size) {
    add_block(pass.actual.at(first), pass.truth.at(first), std::min(block_size, end - first));
  }
  if (rest == 0) return total;
  alignas(cache_line) std::byte padded[2][lane_multiple * size] = {};
  std::memcpy(padded[0], pass.actual.at(end), rest * size);
  std::memcpy(padded[1], pass.truth.at(end), rest * size);
  add_block(padded[0], padded[1], lane_multiple);
  return total;
}

Closeness closeness_of_blocks(const ClosenessPass& pass, size_t begin, size_t end) {
  const DType dtype = pass.actual.dtype;
  if (dtype == DType::float64) return closeness_in<PlainLanes<double>>(pass, begin, end);
  return with_float_lanes(dtype, []<class Format>(Format) { return &closeness_in<Format>; })(
      pass, begin, end);
}

}  // namespace
}  // namespace kb::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kb {

HWY_EXPORT(closeness_of_blocks);

Closeness tally_closeness(const ClosenessPass& pass, size_t begin, size_t end) {
  return HWY_DYNAMIC_DISPATCH(closeness_of_blocks)(pass, begin, end);
}

}  // namespace kb
#endif
