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
#include "accuracy/tally_lanes-inl.hpp"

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
enum class Specials {
  none,
  /// NaN in the output or the truth, and infinities that are the same in both.
  matching,
  any
};

/// How much a tally finds out.
enum class TallyScope {
  overall,
  /// These two count no errors, and so serve only blocks that turn out to have none.
  regions,
  native_regions,
  /// Of the native result if the block has one.
  errors
};

/// Applies the rule to one block, in lanes of the format's `Real`.
template <class Format, Specials specials, TallyScope scope>
class BlockTally {
  using Real = Format::Real;
  using V = hn::Vec<hn::ScalableTag<Real>>;
  using Mask = hn::Mask<hn::ScalableTag<Real>>;
  static constexpr hn::ScalableTag<Real> tag{};
  static constexpr bool exact = std::is_same_v<Real, double>;
  static constexpr bool expects_no_errors =
      scope == TallyScope::regions || scope == TallyScope::native_regions;
  /// These loops are slower than memory, and four digits are plenty for such short values.
  static constexpr bool rough = expects_no_errors && sizeof(typename Format::Stored) <= 2;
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
    const bool of_native =
        scope == TallyScope::native_regions || (scope == TallyScope::errors && block.native);
    V a = Format::load(block.actual, i);
    V g = Format::load(block.truth, i);
    V measured = of_native ? Format::load(block.native, i) : a;
    V d = Abs(Sub(measured, g));
    // Invalid lanes are zeroed, which makes them flawless members of the small region.
    if constexpr (specials != Specials::none) {
      const Mask valid = note_valid(a, g);
      if constexpr (specials == Specials::any) {
        g = clamp(g);
        measured = IfThenElse(IsNaN(measured), g, clamp(measured));
        d = Abs(Sub(measured, g));
      }
      a = IfThenElseZero(valid, Abs(a));
      g = IfThenElseZero(valid, Abs(g));
      d = IfThenElseZero(valid, d);
    } else {
      a = Abs(a);
      g = Abs(g);
    }
    if (exact && of_native) d = Min(d, splat(std::numeric_limits<Real>::max()));
    const V r = quotient(d, Add(g, splat(1e-7)));
    sum_r_ = Add(sum_r_, r);
    max_r_ = larger(max_r_, r);
    sum_d_ = Add(sum_d_, d);
    max_d_ = larger(max_d_, d);
    if constexpr (scope != TallyScope::overall) add_to_regions(a, g, Abs(measured), d, r);
  }

  /// The difference is NaN for equal infinities too.
  HWY_INLINE Mask note_valid(V a, V g) {
    const V difference = Sub(a, g);
    Mask valid = Eq(difference, difference);
    nan_clashes_.add(Xor(IsNaN(a), IsNaN(g)));
    if constexpr (specials == Specials::any) {
      const Mask opposite = And(valid, Gt(Min(Abs(a), Abs(g)), largest_));
      infinity_clashes_.add(opposite);
      valid = AndNot(opposite, valid);
    }
    valid_.add(valid);
    return valid;
  }

  /// All arguments are magnitudes.
  HWY_INLINE void add_to_regions(V a, V g, V measured, V d, V r) {
    const Mask small = Lt(g, small_bound_);
    Mask normal = Ge(larger(a, g), cancellation_bound_);
    // Only an error can be that far from a small truth.
    if constexpr (scope != TallyScope::regions) normal = AndNot(small, normal);
    small_.add(small);
    normal_.add(normal);
    if constexpr (scope != TallyScope::native_regions) over_limit_.add(Gt(r, limit_));
    normal_sum_r_ = IfThenElse(normal, Add(normal_sum_r_, r), normal_sum_r_);
    normal_max_r_ = larger_where(normal, normal_max_r_, r);
    if constexpr (expects_no_errors) {
      nearest_error_ = larger(nearest_error_, IfThenElse(small, Mul(d, d_to_r_), r));
    } else {
      add_errors(small, normal, Min(measured, g), d, r);
    }
  }

  HWY_INLINE void add_errors(Mask small, Mask normal, V lesser_operand, V d, V r) {
    gap_to_limit_ = Min(gap_to_limit_, Abs(Sub(r, limit_)));
    // A distance can round to the bound only if one operand has finer bits than the bound.
    if constexpr (!std::is_same_v<Format, Float16Lanes>) {
      doubtful_.add(And(Eq(d, small_error_), Lt(lesser_operand, small_error_)));
    }
    const Mask wrong_small = And(small, Gt(d, small_error_));
    const Mask wrong_other = AndNot(small, Gt(r, limit_));
    const Mask wrong_cancelled = AndNot(normal, wrong_other);
    max_error_d_ = larger_where(Or(wrong_small, wrong_other), max_error_d_, d);
    worst_small_ = larger_where(wrong_small, worst_small_, d);
    worst_cancelled_ = larger_where(wrong_cancelled, worst_cancelled_, r);
    small_errors_.add(wrong_small);
    cancelled_errors_.add(wrong_cancelled);
    other_errors_.add(wrong_other);
  }

  /// Whether everything that the verdict rests on is clear of its bound.
  HWY_INLINE bool settles(const ErrorTally& tally, const ErrorBounds& bounds) const {
    const double margin = r_precision * bounds.limit();
    if (scope == TallyScope::overall) return std::abs(tally.max_r - bounds.limit()) > margin;
    if (expects_no_errors) return max(nearest_error_) < bounds.limit() - margin;
    return GetLane(MinOfLanes(tag, gap_to_limit_)) > margin && doubtful_.total() == 0;
  }

  HWY_INLINE ErrorTally finish(size_t count) const {
    ErrorTally tally{0, 0, count, sum(sum_r_), max(max_r_), sum(sum_d_), max(max_d_)};
    if constexpr (specials != Specials::none) {
      tally.nan_clashes = nan_clashes_.total();
      tally.infinity_clashes = infinity_clashes_.total();
      tally.valid = valid_.total();
    }
    if constexpr (scope != TallyScope::overall) {
      auto& [small, cancelled, normal] = tally.regions;
      small.total = small_.total() - (count - tally.valid);
      normal.total = normal_.total();
      cancelled.total = tally.valid - small.total - normal.total;
      tally.over_limit = over_limit_.total();
      tally.normal_sum_r = sum(normal_sum_r_);
      tally.normal_max_r = max(normal_max_r_);
    }
    if constexpr (scope == TallyScope::errors) finish_errors(tally);
    return tally;
  }

  HWY_INLINE void finish_errors(ErrorTally& tally) const {
    auto& [small, cancelled, normal] = tally.regions;
    small = {small.total, small_errors_.total(), max(worst_small_)};
    cancelled = {cancelled.total, cancelled_errors_.total(), max(worst_cancelled_)};
    normal.errors = other_errors_.total() - cancelled.errors;
    normal.worst_error = normal.errors == 0 ? 0 : tally.normal_max_r;
    tally.max_error_d = max(max_error_d_);
  }

  V largest_, limit_, small_bound_, small_error_, cancellation_bound_;
  /// Scales d so that it meets `small_error_` where r meets `limit_`.
  V d_to_r_;
  V nearest_error_ = Zero(tag);
  V sum_r_ = Zero(tag), max_r_ = Zero(tag), sum_d_ = Zero(tag), max_d_ = Zero(tag);
  V normal_sum_r_ = Zero(tag), normal_max_r_ = Zero(tag);
  V max_error_d_ = Zero(tag), worst_small_ = Zero(tag), worst_cancelled_ = Zero(tag);
  V gap_to_limit_ = limit_;
  LaneCounter<Real> valid_, nan_clashes_, infinity_clashes_;
  LaneCounter<Real> small_, normal_, over_limit_;
  LaneCounter<Real> small_errors_, cancelled_errors_, other_errors_, doubtful_;
};

}  // namespace kb::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
