#include "accuracy/exact.hpp"

#include <fmt/format.h>

#include <array>
#include <cstring>

#include "accuracy/elements.hpp"
#include "accuracy/scan.hpp"

namespace kb {
namespace {

constexpr size_t exact_block = 512;

struct Distances {
  uint64_t mismatches = 0;
  double largest = 0;
  double sum = 0;

  void merge(const Distances& other) {
    mismatches += other.mismatches;
    largest = std::max(largest, other.largest);
    sum += other.sum;
  }
};

/// Holds the difference of any two 64-bit integers, signed or not.
using Wide = __int128;

Wide widened(int64_t bits, DType dtype) {
  return dtype == DType::uint64 ? Wide{static_cast<uint64_t>(bits)} : Wide{bits};
}

Distances block_distances(const Reals& actual, const Reals& truth, size_t first, size_t length,
                          Wide tolerance) {
  std::array<int64_t, exact_block> a;
  std::array<int64_t, exact_block> g;
  actual.read(first, length, DType::int64, a.data());
  truth.read(first, length, DType::int64, g.data());
  if ((actual.dtype == DType::uint64) == (truth.dtype == DType::uint64) &&
      std::memcmp(a.data(), g.data(), length * sizeof(int64_t)) == 0) {
    return {};
  }
  uint64_t mismatches = 0;
  Wide largest = 0;
  Wide sum = 0;
  for (size_t i = 0; i < length; ++i) {
    const Wide difference = widened(a[i], actual.dtype) - widened(g[i], truth.dtype);
    const Wide distance = difference < 0 ? -difference : difference;
    mismatches += distance > tolerance ? 1 : 0;
    largest = std::max(largest, distance);
    sum += distance;
  }
  return {mismatches, static_cast<double>(largest), static_cast<double>(sum)};
}

Distances distances(const Reals& actual, const Reals& truth, size_t begin, size_t end,
                    Wide tolerance) {
  const auto same_bytes = [&](size_t first, size_t length) {
    return actual.dtype == truth.dtype &&
           std::memcmp(actual.at(first), truth.at(first), length * size_of(actual.dtype)) == 0;
  };
  Distances total;
  if (same_bytes(begin, end - begin)) return total;
  for (size_t first = begin; first < end; first += exact_block) {
    const size_t length = std::min(exact_block, end - first);
    if (same_bytes(first, length)) continue;
    total.merge(block_distances(actual, truth, first, length, tolerance));
  }
  return total;
}

Scan<Distances> scan_distances(const Reals& actual, const Reals& truth, Wide tolerance) {
  return {actual.count, [=](size_t begin, size_t end) {
            return distances(actual, truth, begin, end, tolerance);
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
  const auto allowed = static_cast<Wide>(tolerance > 0 ? std::min(tolerance, 0x1p65) : 0);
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
