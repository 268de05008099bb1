#include "accuracy/error_tally.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "tensor/limits.hpp"
#include "tensor/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "accuracy/error_tally_simd.cpp"
#include <hwy/foreach_target.h>

#include "accuracy/block_tally-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace kb::HWY_NAMESPACE {
namespace {

// Short enough that float32 sums stay within `tally_precision`, and that a second try at a block
// finds it in the core's caches.
constexpr size_t block_size = 4096;

using BlockFunction = bool (*)(Block, const ErrorBounds&, double, ErrorTally&);

/// Float32 tallies, from the cheapest to the most general.
using Ladder = std::span<const BlockFunction>;

/// For float8, where widening takes several times as long as reading, and most blocks are equal.
template <DType dtype>
bool tally_if_equal(Block block, const ErrorBounds&, double, ErrorTally& tally) {
  const hn::ScalableTag<int8_t> bytes;
  if (block.count % Lanes(bytes) != 0) return false;
  auto differences = Zero(bytes);
  size_t finite = 0;
  for (size_t i = 0; i < block.count; i += Lanes(bytes)) {
    const auto truth = LoadU(bytes, as<int8_t>(block.truth) + i);
    differences = Or(differences, Xor(truth, LoadU(bytes, as<int8_t>(block.actual) + i)));
    finite +=
        CountTrue(bytes, Lt(And(truth, Set(bytes, 0x7F)), Set(bytes, Minifloat<dtype>::overflow)));
  }
  tally = {.valid = finite};
  return AllTrue(bytes, Eq(differences, Zero(bytes)));
}

template <class Format, BlockFunction... shortcuts>
Ladder ladder_in(const ErrorPass& pass) {
  using enum Specials;
  static constexpr BlockFunction general = BlockTally<Format, any, TallyScope::errors>::run;
  static constexpr BlockFunction overall[] = {
      shortcuts..., BlockTally<Format, none, TallyScope::overall>::run,
      BlockTally<Format, matching, TallyScope::overall>::run, general};
  static constexpr BlockFunction regions[] = {
      BlockTally<Format, none, TallyScope::regions>::run,
      BlockTally<Format, matching, TallyScope::regions>::run,
      BlockTally<Format, none, TallyScope::errors>::run, general};
  static constexpr BlockFunction native[] = {
      BlockTally<Format, none, TallyScope::native_regions>::run,
      BlockTally<Format, matching, TallyScope::errors>::run, general};
  if (pass.detail == Detail::overall) return overall;
  return pass.native ? Ladder(native) : Ladder(regions);
}

template <DType dtype>
Ladder float8_ladder(const ErrorPass& pass) {
  return ladder_in<Float8Lanes<dtype>, tally_if_equal<dtype>>(pass);
}

/// Empty where the pass has to be made in float64.
Ladder ladder_for(const ErrorPass& pass) {
  const double threshold = pass.bounds.threshold;
  if (pass.exact || !(threshold > 0x1p-60 && threshold < 0x1p60)) return {};
  if (pass.native && pass.native->dtype != pass.actual.dtype) return {};
  switch (pass.actual.dtype) {
    case DType::float8_e4m3fn: return float8_ladder<DType::float8_e4m3fn>(pass);
    case DType::float8_e5m2: return float8_ladder<DType::float8_e5m2>(pass);
    case DType::float16: return ladder_in<Float16Lanes>(pass);
    case DType::bfloat16: return ladder_in<BFloat16Lanes>(pass);
    case DType::float32: return ladder_in<PlainLanes<float>>(pass);
    default: return {};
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
  const BlockFunction run =
      pass.detail != Detail::overall
          ? BlockTally<PlainLanes<double>, Specials::any, TallyScope::errors>::run
          : BlockTally<PlainLanes<double>, Specials::any, TallyScope::overall>::run;
  run(block, pass.bounds, largest, tally);
  return tally;
}

ErrorTally tally_blocks(const ErrorPass& pass, size_t begin, size_t end) {
  const auto largest = static_cast<double>(highest_value(pass.actual.dtype));
  const Ladder ladder = ladder_for(pass);
  ErrorTally total;
  // A block starts on the rung that both of the last two needed, and now and then from the bottom.
  size_t recent[2] = {};
  for (size_t first = begin, count = 0, number = 0; first < end; first += count, ++number) {
    count = std::min(block_size, end - first);
    if (count > lane_multiple) count -= count % lane_multiple;
    const Block block{pass.actual.at(first), pass.truth.at(first),
                      pass.native ? pass.native->at(first) : nullptr, count};
    size_t rung = number % 32 == 0 ? 0 : std::min(recent[0], recent[1]);
    if (count % lane_multiple != 0) rung = ladder.size();
    ErrorTally tally;
    while (rung < ladder.size() && !ladder[rung](block, pass.bounds, largest, tally)) ++rung;
    total.merge(rung < ladder.size() ? tally : tally_in_float64(pass, first, count, largest));
    if (pass.detail == Detail::overall && total.needs_regions(pass.bounds)) break;
    recent[number % 2] = rung;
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
}

HWY_EXPORT(tally_blocks);

ErrorTally tally_errors(const ErrorPass& pass, size_t begin, size_t end) {
  return HWY_DYNAMIC_DISPATCH(tally_blocks)(pass, begin, end);
}

}  // namespace kb
#endif
