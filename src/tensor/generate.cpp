#include "tensor/generate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <stdexcept>

#include "base/parallel.hpp"
#include "tensor/convert.hpp"
#include "tensor/draw.hpp"
#include "tensor/limits.hpp"
#include "tensor/philox.hpp"

namespace kb {
namespace {

constexpr size_t elements_per_piece = 256 * draw_chunk;

// A tensor of this size will not be found in a cache again, however it is written.
constexpr size_t bypass_cache_from_bytes = size_t{32} << 20;

/// How many elements at the start are -Inf, and how many at the end are +Inf.
struct Planted {
  size_t negative = 0;
  size_t positive = 0;
};

bool is_float(const TensorRecipe& recipe) { return kind_of(recipe.dtype) == Kind::floating; }

bool is_finite(const Interval& interval) {
  return std::isfinite(interval.low) && std::isfinite(interval.high);
}

/// The recipe has no NormalRange.
Interval stated_interval(const TensorRecipe& recipe) {
  if (const auto* interval = std::get_if<Interval>(&recipe.range)) return *interval;
  return {0, kind_of(recipe.dtype) == Kind::integer ? 100.0L : 1.0L};
}

/// Where the finite values of a float range lie.
Interval finite_part(const Interval& range) {
  const auto width_from = [](long double bound) { return std::max(2 * std::abs(bound), 1.0L); };
  if (is_finite(range)) return range;
  if (std::isfinite(range.low) && std::isinf(range.high)) {
    return {range.low, range.low + width_from(range.low)};
  }
  if (std::isinf(range.low) && std::isfinite(range.high)) {
    return {range.high - width_from(range.high), range.high};
  }
  return {-1, 1};
}

/// The bounds of the drawn values, within the dtype's finite range.
Interval drawn_interval(const TensorRecipe& recipe) {
  const auto clip = [&](long double bound) {
    return std::clamp(is_float(recipe) ? bound : std::trunc(bound), lowest_value(recipe.dtype),
                      highest_value(recipe.dtype));
  };
  const Interval stated = stated_interval(recipe);
  const auto [low, high] = is_float(recipe) ? finite_part(stated) : stated;
  return {clip(std::min(low, high)), clip(std::max(low, high))};
}

Planted planted_in(const TensorRecipe& recipe) {
  const auto* range = std::get_if<Interval>(&recipe.range);
  const size_t count = element_count(recipe.shape);
  if (range == nullptr || !is_float(recipe) || count == 0) return {};
  const size_t share = std::max<size_t>(1, count / 20);
  return {std::isinf(range->low) ? share : 0, std::isinf(range->high) ? share : 0};
}

ConstantDraw constant_of(double value, DType dtype, DType stored_as) {
  ConstantDraw rounded;
  ConstantDraw stored;
  convert(DType::float64, reinterpret_cast<const std::byte*>(&value), dtype, rounded.element.data(),
          1);
  convert(dtype, rounded.element.data(), stored_as, stored.element.data(), 1);
  return stored;
}

uint64_t twos_complement(long double whole) {
  return whole < 0 ? -static_cast<uint64_t>(-whole) : static_cast<uint64_t>(whole);
}

/// The double nearest to `bound` that is no farther from zero.
double inward(long double bound) {
  const auto nearest = static_cast<double>(bound);
  return std::abs(nearest) > std::abs(bound) ? std::nextafter(nearest, 0.0) : nearest;
}

NormalDraw normal_draw(const NormalRange& range, DType dtype, Stream stream) {
  // No tensor is long enough to reach the last page.
  const PhiloxPage words = philox_page(stream, philox_last_page);
  const auto pick = [](const Interval& interval, uint64_t word) {
    const double low = inward(interval.low);
    const double high = inward(interval.high);
    const double u = static_cast<double>(word >> 11) * 0x1p-53;
    // Fused on every machine, rather than where the compiler chooses.
    return std::clamp(std::fma(u, high, std::fma(-u, low, low)), low, high);
  };
  return {inward(lowest_value(dtype)), inward(highest_value(dtype)), pick(range.mean, words[0]),
          pick(range.deviation, words[1])};
}

decltype(Draw::values) values_of(const TensorRecipe& recipe, Distribution distribution,
                                 Stream stream, DType stored_as) {
  if (const auto* normal = std::get_if<NormalRange>(&recipe.range)) {
    return normal_draw(*normal, recipe.dtype, stream);
  }
  const Interval bounds = drawn_interval(recipe);
  if (!is_float(recipe)) {
    const uint64_t first = twos_complement(bounds.low);
    const uint64_t extra = twos_complement(bounds.high) - first;
    if (extra == 0) return ConstantDraw{std::bit_cast<std::array<std::byte, 8>>(first)};
    return IntegerDraw{first, extra};
  }
  const auto low = static_cast<double>(bounds.low);
  const auto high = static_cast<double>(bounds.high);
  if (low == high) return constant_of(low, recipe.dtype, stored_as);
  const Interval stated = stated_interval(recipe);
  if (distribution == Distribution::normal && is_finite(stated)) {
    return NormalDraw{low, high, std::midpoint(low, high), std::midpoint(-low, high) / 3};
  }
  return UniformDraw{low, high, std::isnan(stated.low) && std::isnan(stated.high)};
}

std::optional<std::string> problem_with_order(const Interval& interval, std::string_view name) {
  if (!(interval.low > interval.high)) return std::nullopt;
  return fmt::format("the {} [{}, {}] has its low end above its high end", name,
                     static_cast<double>(interval.low), static_cast<double>(interval.high));
}

std::optional<std::string> problem_with_normal(const NormalRange& range) {
  if (!is_finite(range.mean) || !is_finite(range.deviation)) {
    return "the mean and deviation of a normal range must be finite";
  }
  if (range.deviation.low < 0) return "the deviation of a normal range must not be negative";
  if (auto problem = problem_with_order(range.mean, "range of the mean")) return problem;
  return problem_with_order(range.deviation, "range of the deviation");
}

void draw_on_all_cores(const Draw& draw, size_t first, size_t count, std::byte* destination) {
  parallel_for(count, elements_per_piece, [&](size_t begin, size_t end) {
    draw_elements(draw, first + begin, first + end, destination);
  });
}

}  // namespace

std::optional<std::string> problem_with(const TensorRecipe& recipe) {
  const Kind kind = kind_of(recipe.dtype);
  const std::string_view dtype = name_of(recipe.dtype);
  if (kind == Kind::complex) return fmt::format("{} inputs cannot be drawn", dtype);
  if (!is_valid(recipe.shape)) {
    return fmt::format("the shape {} is negative or too large", to_string(recipe.shape));
  }
  if (const auto* normal = std::get_if<NormalRange>(&recipe.range)) {
    return problem_with_normal(*normal);
  }
  const Interval range = stated_interval(recipe);
  if (kind != Kind::floating && (std::isnan(range.low) || std::isnan(range.high))) {
    return fmt::format("a range of {} values cannot have a NaN bound", dtype);
  }
  if (kind == Kind::boolean) return std::nullopt;
  if (auto problem = problem_with_order(range, "range")) return problem;
  if (kind == Kind::integer && (std::trunc(range.low) > highest_value(recipe.dtype) ||
                                std::trunc(range.high) < lowest_value(recipe.dtype))) {
    return fmt::format("the range [{}, {}] holds no {} value", static_cast<double>(range.low),
                       static_cast<double>(range.high), dtype);
  }
  return std::nullopt;
}

bool is_constant(const TensorRecipe& recipe) {
  const Planted planted = planted_in(recipe);
  if (planted.negative + planted.positive >= element_count(recipe.shape)) return true;
  if (const auto* normal = std::get_if<NormalRange>(&recipe.range)) {
    return normal->mean.low == normal->mean.high && normal->deviation.high == 0;
  }
  const Interval bounds = drawn_interval(recipe);
  if (!is_float(recipe)) return bounds.low == bounds.high;
  const auto rounded = [&](long double bound) {
    return constant_of(static_cast<double>(bound), recipe.dtype, recipe.dtype).element;
  };
  return bounds.low == bounds.high || rounded(bounds.low) == rounded(bounds.high);
}

void generate(const TensorRecipe& recipe, Distribution distribution, Stream stream, DType stored_as,
              std::byte* destination) {
  if (const auto problem = problem_with(recipe)) throw std::invalid_argument(*problem);
  if (stored_as != recipe.dtype && !(is_float(recipe) && stored_as == DType::float64)) {
    throw std::invalid_argument(
        fmt::format("cannot store {} values as {}", name_of(recipe.dtype), name_of(stored_as)));
  }
  const size_t count = element_count(recipe.shape);
  Draw draw{values_of(recipe, distribution, stream, stored_as), recipe.dtype, stored_as, stream,
            count * size_of(stored_as) >= bypass_cache_from_bytes};
  draw_on_all_cores(draw, 0, count, destination);

  const auto plant = [&](long double bound, size_t first, size_t share) {
    // This dtype has no infinity, and a cast would make it NaN.
    if (recipe.dtype == DType::float8_e4m3fn) {
      bound = std::copysign(highest_value(recipe.dtype), bound);
    }
    draw.values = constant_of(static_cast<double>(bound), recipe.dtype, stored_as);
    draw_on_all_cores(draw, first, share, destination);
  };
  const Planted planted = planted_in(recipe);
  if (planted.negative > 0) plant(-HUGE_VALL, 0, planted.negative);
  if (planted.positive > 0) plant(HUGE_VALL, count - planted.positive, planted.positive);
}

}  // namespace kb
