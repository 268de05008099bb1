#include "accuracy/closeness.hpp"

#include <cmath>
#include <cstring>

#include "tensor/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "accuracy/closeness_simd.cpp"
#include <hwy/foreach_target.h>

#include "tensor/float_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace kb::HWY_NAMESPACE {
namespace {

// Keeps float32 sums short.
constexpr size_t block_size = 4096;

/// `count` is a multiple of the lane count.
template <class Format>
Closeness block_closeness(const ClosenessPass& pass, const void* actual, const void* truth,
                          size_t count) {
  using Real = Format::Real;
  const hn::ScalableTag<Real> tag;
  const auto atol = round_to<Format>(Set(tag, static_cast<Real>(pass.atol)));
  const auto rtol = Set(tag, static_cast<Real>(pass.rtol));
  const auto infinity = Set(tag, INFINITY);
  auto excess = Zero(tag), sum_d = Zero(tag), max_d = Zero(tag), max_truth = Zero(tag);
  size_t mismatches = 0;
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
    max_truth = Max(max_truth, IfThenElseZero(Lt(Abs(g), infinity), Abs(g)));
    if (HWY_LIKELY(AllTrue(tag, close))) continue;
    mismatches += Lanes(tag) - CountTrue(tag, close);
    const auto over = IfThenElse(Gt(d, allowed), Sub(d, allowed), infinity);
    excess = Max(excess, IfThenZeroElse(close, over));
  }
  return {mismatches, GetLane(MaxOfLanes(tag, excess)), GetLane(SumOfLanes(tag, sum_d)),
          GetLane(MaxOfLanes(tag, max_d)), GetLane(MaxOfLanes(tag, max_truth))};
}

Closeness closeness_of_blocks(const ClosenessPass& pass, size_t begin, size_t end) {
  const DType dtype = pass.actual.dtype;
  const auto measure =
      dtype == DType::float64
          ? &block_closeness<PlainLanes<double>>
          : with_float_lanes(dtype, []<class Format>(Format) { return &block_closeness<Format>; });
  const size_t rest = (end - begin) % lane_multiple;
  end -= rest;
  Closeness total;
  for (size_t first = begin; first < end; first += block_size) {
    total.merge(measure(pass, pass.actual.at(first), pass.truth.at(first),
                        std::min(block_size, end - first)));
  }
  alignas(cache_line) std::byte padded[2][lane_multiple * sizeof(double)] = {};
  pass.actual.read(end, rest, dtype, padded[0]);
  pass.truth.read(end, rest, dtype, padded[1]);
  total.merge(measure(pass, padded[0], padded[1], lane_multiple));
  return total;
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
