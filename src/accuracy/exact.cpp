#include "accuracy/exact.hpp"

#include <fmt/format.h>

#include "accuracy/distances.hpp"
#include "accuracy/scan.hpp"

namespace kb {
namespace {

Scan<Distances> scan_distances(const Reals& actual, const Reals& truth, double tolerance) {
  return {actual.count, [=](size_t begin, size_t end) {
            return tally_distances(actual, truth, begin, end, tolerance);
          }};
}

OutputResult result_of(const Distances& total, size_t count) {
  return {
      .passed = total.mismatches == 0, .total_count = count, .mismatch_count = total.mismatches};
}

Reals bits_of(const TensorView& floats) {
  Reals bits(floats);
  switch (size_of(bits.dtype)) {
    case 1: bits.dtype = DType::uint8; break;
    case 2: bits.dtype = DType::uint16; break;
    case 4: bits.dtype = DType::uint32; break;
    default: bits.dtype = DType::uint64;
  }
  return bits;
}

std::string bits_text(const Reals& bits, size_t position) {
  uint64_t value = 0;
  bits.read(position, 1, DType::uint64, &value);
  return fmt::format(" (bits {:#x})", value);
}

}  // namespace

OutputResult check_integers(const Comparison& comparison, double tolerance) {
  const Reals actual(comparison.actual);
  const auto allowed = tolerance >= 1 ? tolerance : 0;
  const auto scan = scan_distances(actual, Reals(comparison.truth), allowed);
  OutputResult result = result_of(scan.total(), actual.count);
  result.threshold = tolerance;
  result.max_diff = scan.total().largest;
  result.mean_diff = scan.total().sum / static_cast<double>(std::max<size_t>(actual.count, 1));
  if (result.passed) return result;
  result.cause =
      fmt::format("{} of {} values differ from the truth{}", result.mismatch_count, actual.count,
                  allowed == 0 ? "" : fmt::format(" by more than {}", tolerance));
  result.worst = worst_at(comparison, scan.locate([](const Distances& run) {
    return run.mismatches > 0 ? run.largest : 0;
  }));
  return result;
}

OutputResult check_bits(const Comparison& comparison) {
  const Reals actual = bits_of(comparison.actual);
  const Reals truth = bits_of(comparison.truth);
  const auto scan = scan_distances(actual, truth, 0);
  OutputResult result = result_of(scan.total(), actual.count);
  if (result.passed) return result;
  result.cause =
      fmt::format("{} of {} values differ in their bits, and a threshold of 0 allows none",
                  result.mismatch_count, actual.count);
  const size_t position = scan.locate(&Distances::largest);
  result.worst = worst_at(comparison, position);
  if (result.worst->actual == result.worst->expected) {
    result.worst->actual += bits_text(actual, position);
    result.worst->expected += bits_text(truth, position);
  }
  return result;
}

}  // namespace kb
