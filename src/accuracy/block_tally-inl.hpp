// The relative-error rule on one block of values. Included once per SIMD target.

#if defined(KB_BLOCK_TALLY_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KB_BLOCK_TALLY_INL
#undef KB_BLOCK_TALLY_INL
#else
#define KB_BLOCK_TALLY_INL
#endif

#include <cmath>
#include <limits>

#include "accuracy/error_tally.hpp"
#include "tensor/float_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace kb::HWY_NAMESPACE {

struct Block {
  const void* actual;
  const void* truth;
  /// Null where the errors of `actual` are measured.
  const void* native;
  size_t count;
};

/// The non-finite values that a tally can deal with. Any other makes its sums non-finite.
enum class Specials { none, matching, any };

/// Applies the rule to one block, in lanes of the format's `Real`. With `Detail::regions` it counts
/// no errors, and so serves only blocks that turn out to have none.
template <class Format, Specials specials, Detail detail>
class BlockTally {
  using Real = Format::Real;
  using V = hn::Vec<hn::ScalableTag<Real>>;
  using Mask = hn::Mask<hn::ScalableTag<Real>>;
  static constexpr hn::ScalableTag<Real> tag{};
  static constexpr bool exact = std::is_same_v<Real, double>;
  /// This loop alone is slower than memory, and four digits are plenty for 16-bit values.
  static constexpr bool rough = detail == Detail::regions && sizeof(typename Format::Stored) == 2;
  /// At least twice the relative error of an r.
  static constexpr double r_precision = rough ? 0x1p-12 : 0x1p-20;

 public:
  /// Returns false where the block needs more detail or precision than this tally has.
  static HWY_NOINLINE bool run(const Block block, const ErrorBounds& bounds, double largest,
                               ErrorTally& tally) {
    BlockTally lanes(bounds, largest);
    for (size_t i = 0; i < block.count; i += Lanes(tag)) lanes.add(block, i);
    tally = lanes.finish(block.count);
    return exact || (std::isfinite(tally.sum_r + tally.sum_d) && lanes.settles(tally, bounds));
  }

 private:
  static HWY_INLINE V splat(double value) { return Set(tag, static_cast<Real>(value)); }
  static HWY_INLINE double sum(V lanes) { return GetLane(SumOfLanes(tag, lanes)); }
  static HWY_INLINE double max(V lanes) { return GetLane(MaxOfLanes(tag, lanes)); }

  /// A 512-bit division takes longer than all else together. AVX-512's reciprocal has 14 bits, so
  /// one Newton step on the quotient leaves only rounding errors.
  static HWY_INLINE V quotient(V dividend, V divisor) {
    if constexpr (!exact && HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3) {
      const V reciprocal = ApproximateReciprocal(divisor);
      const V estimate = Mul(dividend, reciprocal);
      if (rough) return estimate;
      return MulAdd(estimate, NegMulAdd(divisor, reciprocal, splat(1)), estimate);
    } else {
      return Div(dividend, divisor);
    }
  }

  HWY_INLINE BlockTally(const ErrorBounds& bounds, double largest)
      : largest_(splat(largest)),
        limit_(splat(bounds.limit())),
        small_bound_(splat(bounds.small_bound)),
        small_error_(splat(bounds.small_error)),
        cancellation_bound_(splat(bounds.cancellation_bound)),
        d_to_r_(splat(bounds.limit() / bounds.small_error)) {}

  /// Magnitudes order as their bits do, and more units of a CPU compare integers than floats.
  static HWY_INLINE V larger(V x, V y) {
    if constexpr (exact)
      return Max(x, y);
    else
      return BitCast(tag, Max(BitCast(i32, x), BitCast(i32, y)));
  }

  static HWY_INLINE V larger_where(Mask lanes, V x, V y) { return IfThenElse(lanes, Max(x, y), x); }

  HWY_INLINE V clamp(V value) const { return Min(Max(value, Neg(largest_)), largest_); }

  HWY_INLINE void add(const Block& block, size_t i) {
    V a = Format::load(block.actual, i);
    V g = Format::load(block.truth, i);
    if constexpr (specials == Specials::matching) drop_matching(a, g);
    V measured = detail == Detail::errors && block.native ? Format::load(block.native, i) : a;
    V finite_truth = Abs(g);
    if constexpr (specials == Specials::any) {
      finite_truth = IfThenElseZero(Le(Abs(g), largest_), Abs(g));
      const Mask invalid = note_invalid(a, g);
      g = IfThenZeroElse(invalid, clamp(g));
      measured = IfThenElse(Or(invalid, IsNaN(measured)), g, clamp(measured));
      a = IfThenZeroElse(invalid, a);
    }
    V d = Abs(Sub(measured, g));
    if (exact && block.native) d = Min(d, splat(std::numeric_limits<Real>::max()));
    const V r = quotient(d, Add(Abs(g), splat(1e-7)));
    if constexpr (detail != Detail::regions) {
      sum_r_ = Add(sum_r_, r);
      max_r_ = larger(max_r_, r);
    }
    sum_d_ = Add(sum_d_, d);
    max_d_ = larger(max_d_, d);
    if constexpr (detail == Detail::errors) max_truth_ = larger(max_truth_, finite_truth);
    if constexpr (detail != Detail::overall) add_to_regions(Abs(a), Abs(g), Abs(measured), d, r);
  }

  // Invalid lanes are counted and zeroed, which makes them flawless members of the small region.

  HWY_INLINE void drop_matching(V& a, V& g) {
    const Mask invalid = Or(And(IsNaN(a), IsNaN(g)), And(Eq(a, g), Gt(Abs(g), largest_)));
    invalid_ += CountTrue(tag, invalid);
    a = IfThenZeroElse(invalid, a);
    g = IfThenZeroElse(invalid, g);
  }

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
    Mask normal = Ge(larger(a, g), cancellation_bound_);
    // Only an error can be that far from a small truth.
    if constexpr (detail == Detail::errors) normal = AndNot(small, normal);
    small_ += CountTrue(tag, small);
    normal_ += CountTrue(tag, normal);
    over_limit_ += CountTrue(tag, Gt(r, limit_));
    normal_sum_r_ = IfThenElse(normal, Add(normal_sum_r_, r), normal_sum_r_);
    normal_max_r_ = larger_where(normal, normal_max_r_, r);
    if constexpr (detail == Detail::errors) {
      add_errors(small, normal, Min(measured, g), d, r);
    } else {
      nearest_error_ = larger(nearest_error_, IfThenElse(small, Mul(d, d_to_r_), r));
    }
  }

  HWY_INLINE void add_errors(Mask small, Mask normal, V lesser_operand, V d, V r) {
    gap_to_limit_ = Min(gap_to_limit_, Abs(Sub(r, limit_)));
    const V error = IfThenElse(small, d, r);
    const V allowed = IfThenElse(small, small_error_, limit_);
    if (AllFalse(tag, Ge(error, allowed))) return;
    // A distance can round to the bound only if one operand has finer bits than the bound.
    doubtful_ |= !AllFalse(tag, And(Eq(d, small_error_), Lt(lesser_operand, small_error_)));
    const Mask wrong = Gt(error, allowed);
    max_error_d_ = Max(max_error_d_, IfThenElseZero(wrong, d));
    note_errors(small_region, And(wrong, small), error);
    note_errors(cancellation_region, AndNot(Or(small, normal), wrong), error);
    note_errors(normal_region, And(wrong, normal), error);
  }

  HWY_INLINE void note_errors(Region region, Mask wrong, V error) {
    errors_[region] += CountTrue(tag, wrong);
    worst_[region] = Max(worst_[region], IfThenElseZero(wrong, error));
  }

  /// Whether everything that the verdict rests on is clear of its bound.
  HWY_INLINE bool settles(const ErrorTally& tally, const ErrorBounds& bounds) const {
    const double margin = r_precision * bounds.limit();
    switch (detail) {
      case Detail::overall: return std::abs(tally.max_r - bounds.limit()) > margin;
      case Detail::regions: return max(nearest_error_) < bounds.limit() - margin;
      default: return GetLane(MinOfLanes(tag, gap_to_limit_)) > margin && !doubtful_;
    }
  }

  HWY_INLINE double worst(Region region) const {
    return errors_[region] == 0 ? 0 : max(worst_[region]);
  }

  HWY_INLINE ErrorTally finish(size_t count) const {
    ErrorTally tally{nan_clashes_, infinity_clashes_, count - invalid_, sum(sum_r_),
                     max(max_r_),  sum(sum_d_),       max(max_d_)};
    if constexpr (detail != Detail::overall) {
      tally.regions = {
          {{small_ - invalid_, errors_[small_region], worst(small_region)},
           {count - small_ - normal_, errors_[cancellation_region], worst(cancellation_region)},
           {normal_, errors_[normal_region], worst(normal_region)}}};
      tally.over_limit = over_limit_;
      tally.normal_sum_r = sum(normal_sum_r_);
      tally.normal_max_r = max(normal_max_r_);
      tally.max_error_d = max(max_error_d_);
      tally.max_finite_truth = max(max_truth_);
    }
    return tally;
  }

  V largest_, limit_, small_bound_, small_error_, cancellation_bound_;
  /// Scales d so that it meets `small_error_` where r meets `limit_`.
  V d_to_r_;
  V nearest_error_ = Zero(tag);
  V sum_r_ = Zero(tag), max_r_ = Zero(tag), sum_d_ = Zero(tag), max_d_ = Zero(tag);
  V normal_sum_r_ = Zero(tag), normal_max_r_ = Zero(tag);
  V max_error_d_ = Zero(tag), max_truth_ = Zero(tag);
  V gap_to_limit_ = limit_;
  V worst_[region_count] = {Zero(tag), Zero(tag), Zero(tag)};
  size_t errors_[region_count] = {};
  size_t nan_clashes_ = 0, infinity_clashes_ = 0;
  size_t invalid_ = 0, small_ = 0, normal_ = 0, over_limit_ = 0;
  bool doubtful_ = false;
};

}  // namespace kb::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
