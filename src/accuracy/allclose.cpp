#include "accuracy/allclose.hpp"

#include <fmt/format.h>

#include "accuracy/closeness.hpp"
#include "accuracy/exact.hpp"
#include "accuracy/extremes.hpp"
#include "accuracy/scan.hpp"

namespace kb {
namespace {

double tolerance_named(const Comparison& comparison, const std::string& name) {
  const auto found = comparison.thresholds.find(name);
  if (found != comparison.thresholds.end()) return found->second;
  return comparison.first_dtype == DType::float32 ? 1e-4 : 1e-2;
}

}  // namespace

std::string AllcloseChecker::description() const {
  return "Every element within atol + rtol * |truth|, with atol scaled down for a truth below 1";
}

OutputResult AllcloseChecker::check(const Comparison& comparison) const {
  require_comparable(comparison);
  const Reals actual(comparison.actual);
  const Reals truth(comparison.truth);
  if (kind_of(actual.dtype) != Kind::floating) return check_integers(comparison, 0);

  const double atol = tolerance_named(comparison, "atol");
  const double rtol = tolerance_named(comparison, "rtol");
  const double scale = largest_finite(truth, 1);
  const ClosenessPass pass{actual, truth, atol * scale, rtol};
  const Scan<Closeness> scan(
      actual.count, [&](size_t begin, size_t end) { return tally_closeness(pass, begin, end); });
  const Closeness& total = scan.total();
  // The scaled atol is not reported: it would give away the largest expected value.
  OutputResult result{
      .passed = total.mismatches == 0,
      .total_count = actual.count,
      .mismatch_count = total.mismatches,
      .max_diff = total.max_d,
      .mean_diff = total.sum_d / static_cast<double>(std::max<size_t>(actual.count, 1)),
      .atol = atol,
      .rtol = rtol};
  if (result.passed) return result;
  result.cause = fmt::format(
      "{} of {} values are not within atol {:g}{} plus rtol {:g} of the truth", total.mismatches,
      actual.count, atol, scale < 1 ? " (scaled down for a truth below 1)" : "", rtol);
  result.worst = worst_at(comparison, scan.locate(&Closeness::worst_excess));
  return result;
}

}  // namespace kb
