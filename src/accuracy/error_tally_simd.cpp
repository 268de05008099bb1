#include "accuracy/error_tally.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "tensor/limits.hpp"
#include "tensor/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "accuracy/error_tally_simd.cpp"
#include <hwy/foreach_target.h>

#include "tensor/float_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace kb::HWY_NAMESPACE {
namespace {

// Short enough that float32 sums stay within `tally_precision`, and that a second try at a block
// finds it in the first-level cache.
constexpr size_t block_size = 2048;

// In float32, r takes four roundings. This is well beyond their effect.
constexpr double r_precision = 0x1p-20;

struct Block {
  const void* actual;
  const void* truth;
  /// Null where the errors of `actual` are measured.
  const void* native;
  size_t count;
};

/// Applies the rule to one block, in lanes of the format's `Real`. Without `specials` it assumes
/// that all values are finite, and its sums show if they were not.
template <class Format, bool specials, bool regions>
class BlockTally {
  using Real = typename Format::Real;
  using V = hn::Vec<hn::ScalableTag<Real>>;
  using Mask = hn::Mask<hn::ScalableTag<Real>>;
  static constexpr hn::ScalableTag<Real> tag{};
  static constexpr bool exact = std::is_same_v<Real, double>;

 public:
  /// Returns false where float32 arithmetic cannot be trusted with the block.
  static HWY_NOINLINE bool run(const Block block, const ErrorBounds& bounds, double largest,
                               ErrorTally& tally) {
    BlockTally lanes(bounds, largest);
    for (size_t i = 0; i < block.count; i += Lanes(tag)) lanes.add(block, i);
    tally = lanes.finish(block.count);
    if (exact) return true;
    const double gap = regions ? GetLane(MinOfLanes(tag, lanes.gap_to_limit_))
                               : std::abs(tally.max_r - bounds.limit());
    return std::isfinite(tally.sum_r + tally.sum_d) && gap > r_precision * bounds.limit() &&
           !lanes.doubtful_;
  }

 private:
  static HWY_INLINE V splat(double value) { return Set(tag, static_cast<Real>(value)); }
  static HWY_INLINE double sum(V lanes) { return GetLane(SumOfLanes(tag, lanes)); }
  static HWY_INLINE double max(V lanes) { return GetLane(MaxOfLanes(tag, lanes)); }

  HWY_INLINE BlockTally(const ErrorBounds& bounds, double largest)
      : largest_(splat(largest)),
        limit_(splat(bounds.limit())),
        small_bound_(splat(bounds.small_bound)),
        small_error_(splat(bounds.small_error)),
        cancellation_bound_(splat(bounds.cancellation_bound)) {}

  HWY_INLINE V clamp(V value) const { return Min(Max(value, Neg(largest_)), largest_); }

  HWY_INLINE void add(const Block& block, size_t i) {
    V a = Format::load(block.actual, i);
    V g = Format::load(block.truth, i);
    V measured = regions && block.native != nullptr ? Format::load(block.native, i) : a;
    if constexpr (regions) {
      max_truth_ =
          Max(max_truth_, specials ? IfThenElseZero(Le(Abs(g), largest_), Abs(g)) : Abs(g));
    }
    if constexpr (specials) {
      const Mask invalid = note_invalid(a, g);
      g = IfThenZeroElse(invalid, clamp(g));
      const Mask unmeasured = regions ? Or(invalid, IsNaN(measured)) : invalid;
      measured = IfThenElse(unmeasured, g, clamp(measured));
      a = IfThenZeroElse(invalid, a);
    }
    V d = Abs(Sub(measured, g));
    if (exact && block.native != nullptr) d = Min(d, splat(std::numeric_limits<Real>::max()));
    const V r = Div(d, Add(Abs(g), splat(1e-7)));
    sum_r_ = Add(sum_r_, r);
    max_r_ = Max(max_r_, r);
    sum_d_ = Add(sum_d_, d);
    max_d_ = Max(max_d_, d);
    if constexpr (regions) add_to_regions(Abs(a), Abs(g), Abs(measured), d, r);
  }

  /// The caller zeroes these lanes, which makes them flawless members of the small region.
  HWY_INLINE Mask note_invalid(V a, V g) {
    const Mask invalid = IsNaN(Sub(Abs(a), Abs(g)));
    invalid_ += CountTrue(tag, invalid);
    const Mask both_nan = And(IsNaN(a), IsNaN(g));
    const Mask clash = AndNot(Or(both_nan, Eq(a, g)), invalid);
    if (HWY_UNLIKELY(!AllFalse(tag, clash))) {
      const size_t nans = CountTrue(tag, Xor(IsNaN(a), IsNaN(g)));
      nan_clashes_ += nans;
      infinity_clashes_ += CountTrue(tag, clash) - nans;
    }
    return invalid;
  }

  /// All arguments are magnitudes.
  HWY_INLINE void add_to_regions(V a, V g, V measured, V d, V r) {
    const Mask small = Lt(g, small_bound_);
    const Mask not_normal = Or(small, Lt(Max(a, g), cancellation_bound_));
    const Mask over_limit = Gt(r, limit_);
    small_ += CountTrue(tag, small);
    not_normal_ += CountTrue(tag, not_normal);
    over_limit_ += CountTrue(tag, over_limit);
    const V normal_r = IfThenZeroElse(not_normal, r);
    normal_sum_r_ = Add(normal_sum_r_, normal_r);
    normal_max_r_ = Max(normal_max_r_, normal_r);
    gap_to_limit_ = Min(gap_to_limit_, Abs(Sub(r, limit_)));

    const V error = IfThenElse(small, d, r);
    const V allowed = IfThenElse(small, small_error_, limit_);
    if (HWY_LIKELY(AllFalse(tag, Ge(error, allowed)))) return;
    // A distance can round to the bound only if one operand has finer bits than the bound.
    doubtful_ |= !AllFalse(tag, And(Eq(d, small_error_), Lt(Min(measured, g), small_error_)));
    const Mask wrong = Gt(error, allowed);
    max_error_d_ = Max(max_error_d_, IfThenElseZero(wrong, d));
    note_errors(small_region, And(wrong, small), error);
    note_errors(cancellation_region, And(wrong, AndNot(small, not_normal)), error);
    note_errors(normal_region, AndNot(not_normal, wrong), error);
  }

  HWY_INLINE void note_errors(Region region, Mask wrong, V error) {
    errors_[region] += CountTrue(tag, wrong);
    worst_[region] = Max(worst_[region], IfThenElseZero(wrong, error));
  }

  HWY_INLINE ErrorTally finish(size_t count) const {
    ErrorTally tally{nan_clashes_, infinity_clashes_, count - invalid_, sum(sum_r_),
                     max(max_r_),  sum(sum_d_),       max(max_d_)};
    if constexpr (regions) {
      tally.regions = {{{small_ - invalid_, errors_[0], max(worst_[0])},
                        {not_normal_ - small_, errors_[1], max(worst_[1])},
                        {count - not_normal_, errors_[2], max(worst_[2])}}};
      tally.over_limit = over_limit_;
      tally.normal_sum_r = sum(normal_sum_r_);
      tally.normal_max_r = max(normal_max_r_);
      tally.max_error_d = max(max_error_d_);
      tally.max_finite_truth = max(max_truth_);
    }
    return tally;
  }

  V largest_, limit_, small_bound_, small_error_, cancellation_bound_;
  V sum_r_ = Zero(tag), max_r_ = Zero(tag), sum_d_ = Zero(tag), max_d_ = Zero(tag);
  V normal_sum_r_ = Zero(tag), normal_max_r_ = Zero(tag);
  V max_error_d_ = Zero(tag), max_truth_ = Zero(tag);
  V gap_to_limit_ = limit_;
  V worst_[region_count] = {Zero(tag), Zero(tag), Zero(tag)};
  size_t errors_[region_count] = {};
  size_t invalid_ = 0, nan_clashes_ = 0, infinity_clashes_ = 0;
  size_t small_ = 0, not_normal_ = 0, over_limit_ = 0;
  bool doubtful_ = false;
};

using BlockFunction = bool (*)(Block, const ErrorBounds&, double, ErrorTally&);

template <class Format, bool specials>
BlockFunction block_function(const ErrorPass& pass) {
  return pass.with_regions ? BlockTally<Format, specials, true>::run
                           : BlockTally<Format, specials, false>::run;
}

/// Null where the pass has to be made in float64.
template <bool specials>
BlockFunction float32_function(const ErrorPass& pass) {
  const double threshold = pass.bounds.threshold;
  if (pass.exact || !(threshold > 0x1p-60 && threshold < 0x1p60)) return nullptr;
  if (pass.native && pass.native->dtype != pass.actual.dtype) return nullptr;
  switch (pass.actual.dtype) {
    case DType::float16: return block_function<Float16Lanes, specials>(pass);
    case DType::bfloat16: return block_function<BFloat16Lanes, specials>(pass);
    case DType::float32: return block_function<PlainLanes<float>, specials>(pass);
    default: return nullptr;
  }
}

ErrorTally tally_in_float64(const ErrorPass& pass, size_t first, size_t count, double largest) {
  alignas(cache_line) double buffers[3][block_size];
  const size_t padded = hwy::RoundUpTo(count, lane_multiple);
  const auto widen = [&](const Reals& reals, double* buffer) -> const void* {
    if (reals.dtype == DType::float64 && count == padded) return reals.at(first);
    reals.read(first, count, DType::float64, buffer);
    std::fill(buffer + count, buffer + padded, NAN);
    return buffer;
  };
  const Block block{widen(pass.actual, buffers[0]), widen(pass.truth, buffers[1]),
                    pass.native ? widen(*pass.native, buffers[2]) : nullptr, padded};
  ErrorTally tally;
  block_function<PlainLanes<double>, true>(pass)(block, pass.bounds, largest, tally);
  return tally;
}

ErrorTally tally_blocks(const ErrorPass& pass, size_t begin, size_t end) {
  const auto largest = static_cast<double>(highest_value(pass.actual.dtype));
  const BlockFunction finite = float32_function<false>(pass);
  const BlockFunction general = float32_function<true>(pass);
  ErrorTally total;
  bool expect_specials = false;
  for (size_t first = begin; first < end; first += block_size) {
    const size_t count = std::min(block_size, end - first);
    const Block block{pass.actual.at(first), pass.truth.at(first),
                      pass.native ? pass.native->at(first) : nullptr, count};
    ErrorTally tally;
    const bool settled = general != nullptr && count % lane_multiple == 0 &&
                         ((!expect_specials && finite(block, pass.bounds, largest, tally)) ||
                          general(block, pass.bounds, largest, tally));
    if (!settled) tally = tally_in_float64(pass, first, count, largest);
    expect_specials = tally.valid < count;
    total.merge(tally);
  }
  return total;
}

}  // namespace
}  // namespace kb::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kb {

void ErrorTally::merge(const ErrorTally& other) {
  nan_clashes += other.nan_clashes;
  infinity_clashes += other.infinity_clashes;
  valid += other.valid;
  sum_r += other.sum_r;
  max_r = std::max(max_r, other.max_r);
  sum_d += other.sum_d;
  max_d = std::max(max_d, other.max_d);
  for (size_t i = 0; i < region_count; ++i) {
    regions[i].total += other.regions[i].total;
    regions[i].errors += other.regions[i].errors;
    regions[i].worst_error = std::max(regions[i].worst_error, other.regions[i].worst_error);
  }
  over_limit += other.over_limit;
  normal_sum_r += other.normal_sum_r;
  normal_max_r = std::max(normal_max_r, other.normal_max_r);
  max_error_d = std::max(max_error_d, other.max_error_d);
  max_finite_truth = std::max(max_finite_truth, other.max_finite_truth);
}

HWY_EXPORT(tally_blocks);

ErrorTally tally_errors(const ErrorPass& pass, size_t begin, size_t end) {
  return HWY_DYNAMIC_DISPATCH(tally_blocks)(pass, begin, end);
}

}  // namespace kb
#endif
