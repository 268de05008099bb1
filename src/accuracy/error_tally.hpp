#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "accuracy/elements.hpp"

// The sums and counts behind the relative-error rule. For a value a with truth g, the distance is
// d = |a - g| and the relative error is r = d / (|g| + 1e-7).

namespace kb {

struct ErrorBounds {
  /// On the mean of r.
  double threshold = 0;
  /// A truth below this lies in the small region, where d may reach `small_error`.
  double small_bound = 0;
  double small_error = 0;
  /// Where both a and g are below this, they lie in the cancellation region.
  double cancellation_bound = 0;

  /// On each r.
  double limit() const { return 10 * threshold; }
};

struct RegionTally {
  uint64_t total = 0;
  uint64_t errors = 0;
  /// The largest d among the errors of the small region, or r among those of another.
  double worst_error = 0;
};

enum Region : size_t { small_region, cancellation_region, normal_region, region_count };

struct ErrorTally {
  /// Positions where only one side is NaN, and where the sides are opposite infinities.
  uint64_t nan_clashes = 0;
  uint64_t infinity_clashes = 0;
  /// Positions with no NaN and at most one infinity. All that follows is over these.
  uint64_t valid = 0;
  double sum_r = 0;
  double max_r = 0;
  double sum_d = 0;
  double max_d = 0;

  // Not from an overall pass.
  std::array<RegionTally, region_count> regions;
  uint64_t over_limit = 0;
  double normal_sum_r = 0;
  double normal_max_r = 0;
  double max_error_d = 0;

  void merge(const ErrorTally& other);

  /// Whether the output cannot pass on its overall errors, whatever its other values are.
  bool needs_regions(const ErrorBounds& bounds) const {
    return max_r >= bounds.limit() || nan_clashes + infinity_clashes > 0;
  }
};

enum class Detail {
  /// Stops once the tally `needs_regions`.
  overall,
  regions
};

struct ErrorPass {
  Reals actual;
  Reals truth;
  /// If present, its errors are measured instead, in the regions that `actual` falls into. Needs
  /// `Detail::regions`.
  std::optional<Reals> native;
  ErrorBounds bounds;
  Detail detail = Detail::overall;
  /// Forbids float32 arithmetic.
  bool exact = false;
};

/// Unless the pass is exact, sums and maxima may be off by up to this fraction. Whatever else the
/// verdict rests on is as in float64: the counts of the regions and, in an overall pass, the
/// side of the limit that `max_r` is on.
inline constexpr double tally_precision = 0x1p-12;

ErrorTally tally_errors(const ErrorPass& pass, size_t begin, size_t end);

}  // namespace kb
