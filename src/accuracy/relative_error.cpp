#include "accuracy/relative_error.hpp"

#include <fmt/format.h>

#include <atomic>
#include <cmath>
#include <stdexcept>

#include "accuracy/error_tally.hpp"
#include "accuracy/exact.hpp"
#include "accuracy/extremes.hpp"
#include "accuracy/scan.hpp"
#include "tensor/limits.hpp"

namespace kb {
namespace {

using ErrorScan = Scan<ErrorTally>;

ErrorBounds default_bounds(DType dtype) {
  switch (dtype) {
    case DType::float8_e4m3fn: return {0x1p-3, 0x1p-4, 0x1p-6, 0x1p-1};
    case DType::float8_e5m2: return {0x1p-2, 0x1p-3, 0x1p-5, 1};
    case DType::float16: return {0x1p-10, 0x1p-11, 0x1p-16, 0x1p-5};
    case DType::bfloat16: return {0x1p-7, 0x1p-8, 0x1p-16, 0x1p-3};
    default: return {0x1p-13, 0x1p-14, 0x1p-30, 0x1p-8};
  }
}

std::optional<double> stated_threshold(const Comparison& comparison) {
  for (const DType dtype : {comparison.actual.dtype, component_of(comparison.actual.dtype)}) {
    const auto found = comparison.thresholds.find(std::string(name_of(dtype)));
    if (found != comparison.thresholds.end()) return found->second;
  }
  return std::nullopt;
}

double mean_of(double sum, uint64_t count) {
  return count == 0 ? 0 : sum / static_cast<double>(count);
}

double normal_mean(const ErrorTally& tally) {
  return mean_of(tally.normal_sum_r, tally.regions[normal_region].total);
}

/// Why an output fails, and how to score the positions that are to blame.
struct Fault {
  std::string cause;
  std::function<double(const ErrorTally&)> blame;
};

/// One application of the rule to a float output.
class Judgement {
 public:
  using Native = std::function<const Reals&()>;

  Judgement(const Comparison& comparison, const ErrorBounds& bounds, Native native, bool exact)
      : comparison_(comparison),
        bounds_(bounds),
        native_(std::move(native)),
        pass_{
            Reals(comparison.actual), Reals(comparison.truth), {}, bounds, Detail::overall, exact} {
  }

  /// Nothing if a figure came too close to its bound for float32 sums to decide.
  std::optional<OutputResult> result() {
    result_.total_count = pass_.actual.count;
    result_.threshold = bounds_.threshold;
    const auto overall = overall_tally();
    if (overall && passes_overall(*overall)) {
      report_overall(*overall);
      result_.passed = true;
    } else {
      judge_by_regions();
    }
    if (too_close_) return std::nullopt;
    return result_;
  }

 private:
  bool below(double figure, double bound) {
    too_close_ |= !pass_.exact && std::abs(figure - bound) < 4 * tally_precision * bound;
    return figure < bound;
  }

  /// Gives up at the first value that rules out a pass: the pass with regions covers all of this.
  std::optional<ErrorTally> overall_tally() const {
    std::atomic<bool> hopeless = false;
    const ErrorScan scan(pass_.actual.count, [&](size_t begin, size_t end) {
      if (hopeless) return ErrorTally{};
      const ErrorTally tally = tally_errors(pass_, begin, end);
      if (tally.needs_regions(bounds_)) hopeless = true;
      return tally;
    });
    if (hopeless) return std::nullopt;
    return scan.total();
  }

  bool passes_overall(const ErrorTally& tally) {
    return tally.valid == 0 || below(mean_of(tally.sum_r, tally.valid), bounds_.threshold);
  }

  ErrorScan scan_regions(const std::optional<Reals>& native = {}) const {
    ErrorPass pass = pass_;
    pass.detail = Detail::regions;
    pass.native = native;
    return {pass.actual.count,
            [pass](size_t begin, size_t end) { return tally_errors(pass, begin, end); }};
  }

  void judge_by_regions() {
    const ErrorScan scan = scan_regions();
    const ErrorTally& tally = scan.total();
    std::optional<Fault> fault = clash_in(tally);
    if (!fault) {
      // Native errors only ever excuse, so a pass without them stands.
      fault = fault_in(tally, std::nullopt);
      if (fault && comparison_.native && !too_close_) {
        fault = fault_in(tally, scan_regions(native_()).total());
      }
      report_regions(tally, fault.has_value());
    }
    result_.passed = !fault;
    if (!fault) return;
    result_.cause = fault->cause;
    result_.worst = worst_at(comparison_, scan.locate(fault->blame));
  }

  std::optional<Fault> clash_in(const ErrorTally& tally) {
    result_.mismatch_count = tally.nan_clashes + tally.infinity_clashes;
    if (tally.nan_clashes > 0) {
      return Fault{fmt::format("at {} of {} positions only one of the output and the truth is NaN",
                               tally.nan_clashes, result_.total_count),
                   [](const ErrorTally& run) { return run.nan_clashes > 0; }};
    }
    if (tally.infinity_clashes > 0) {
      return Fault{fmt::format("{} of {} values are infinities of the wrong sign",
                               tally.infinity_clashes, result_.total_count),
                   [](const ErrorTally& run) { return run.infinity_clashes > 0; }};
    }
    return std::nullopt;
  }

  std::optional<Fault> fault_in(const ErrorTally& tally, const std::optional<ErrorTally>& native) {
    Regions& regions = result_.regions.emplace();
    const std::array results = {&regions.small, &regions.cancellation, &regions.normal};
    std::optional<Fault> fault;
    for (const Region region : {small_region, cancellation_region, normal_region}) {
      RegionResult& result = *results[region];
      result = {tally.regions[region].total, tally.regions[region].errors};
      if (native) result.native_errors = native->regions[region].errors;
      if (auto too_many = count_fault(region, result)) {
        result.passed = false;
        fault = std::move(too_many);
      }
    }
    const ErrorTally excuses = native.value_or(ErrorTally{});
    if (auto too_high = mean_fault(tally, excuses)) {
      if (regions.normal.passed) fault = std::move(too_high);
      regions.normal.passed = false;
    }
    return fault ? fault : size_fault(tally, excuses);
  }

  std::optional<Fault> count_fault(Region region, const RegionResult& counts) const {
    const uint64_t floor = region == normal_region ? 0 : 1;
    const uint64_t allowed = 2 * std::max(counts.native_errors.value_or(0), floor);
    if (counts.errors <= allowed) return std::nullopt;
    constexpr std::array names = {"near zero", "in the cancellation region", "of normal size"};
    const bool absolute = region == small_region;
    return Fault{
        fmt::format("{} of {} values {} have {} error above {:.3g}; {} allowed{}", counts.errors,
                    counts.total, names[region], absolute ? "an absolute" : "a relative",
                    absolute ? bounds_.small_error : bounds_.limit(),
                    allowed == 0 ? "none is" : fmt::format("{} are", allowed),
                    counts.native_errors
                        ? fmt::format(", as the native result has {}", *counts.native_errors)
                        : ""),
        [region](const ErrorTally& run) { return run.regions[region].worst_error; }};
  }

  std::optional<Fault> mean_fault(const ErrorTally& tally, const ErrorTally& native) {
    const double allowed = std::max(bounds_.threshold, 2 * normal_mean(native));
    if (tally.regions[normal_region].total == 0 || below(normal_mean(tally), allowed)) return {};
    return Fault{fmt::format("the mean relative error of the values of normal size is {:.3g}; it "
                             "must be below {:.3g}",
                             normal_mean(tally), allowed),
                 &ErrorTally::normal_max_r};
  }

  std::optional<Fault> size_fault(const ErrorTally& tally, const ErrorTally& native) {
    double allowed = std::max(bounds_.cancellation_bound, 10 * native.max_d);
    if (!below(allowed, tally.max_error_d)) return std::nullopt;
    allowed = std::max(allowed, bounds_.limit() * largest_finite(pass_.truth));
    if (!below(allowed, tally.max_error_d)) return std::nullopt;
    // The bound itself would give away the largest expected value.
    return Fault{fmt::format("few values are wrong, but one is off by {:.3g} times the most that "
                             "any may be",
                             tally.max_error_d / allowed),
                 &ErrorTally::max_error_d};
  }

  void report_overall(const ErrorTally& tally) {
    result_.mere = mean_of(tally.sum_r, tally.valid);
    result_.mare = tally.max_r;
    result_.mean_diff = mean_of(tally.sum_d, tally.valid);
    result_.max_diff = tally.max_d;
  }

  /// The relative errors are the normal region's, unless the fault lies elsewhere.
  void report_regions(const ErrorTally& tally, bool failed) {
    report_overall(tally);
    result_.mismatch_count = tally.over_limit;
    if (failed && result_.regions->normal.passed) return;
    result_.mere = normal_mean(tally);
    result_.mare = tally.normal_max_r;
  }

  const Comparison& comparison_;
  ErrorBounds bounds_;
  Native native_;
  ErrorPass pass_;
  OutputResult result_;
  bool too_close_ = false;
};

Reals native_reals(const Comparison& comparison) {
  const TensorView native = comparison.native();
  if (native.shape != comparison.actual.shape ||
      component_count(native.dtype) != component_count(comparison.actual.dtype)) {
    throw std::invalid_argument(fmt::format("a native result of {} {} does not fit the output",
                                            name_of(native.dtype), to_string(native.shape)));
  }
  return Reals(native);
}

OutputResult check_floats(const Comparison& comparison, const ErrorBounds& bounds) {
  std::optional<Reals> native;
  const auto native_once = [&]() -> const Reals& {
    if (!native) native = native_reals(comparison);
    return *native;
  };
  if (auto result = Judgement(comparison, bounds, native_once, false).result()) return *result;
  return Judgement(comparison, bounds, native_once, true).result().value();
}

}  // namespace

std::string RelativeErrorChecker::description() const {
  return "Mean and largest relative error, with allowances near zero and for the native result";
}

OutputResult RelativeErrorChecker::check(const Comparison& comparison) const {
  require_comparable(comparison);
  const DType dtype = component_of(comparison.actual.dtype);
  const std::optional<double> threshold = stated_threshold(comparison);
  if (dtype == DType::boolean) return check_integers(comparison, 0);
  if (kind_of(dtype) == Kind::integer) return check_integers(comparison, threshold.value_or(0));
  if (threshold == 0) return check_bits(comparison);
  ErrorBounds bounds = default_bounds(dtype);
  bounds.threshold = threshold.value_or(bounds.threshold);
  return check_floats(comparison, bounds);
}

}  // namespace kb
