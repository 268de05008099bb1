#pragma once

#include <cstdint>
#include <optional>
#include <variant>

#include "tensor/tensor.hpp"

namespace kb {

/// Both ends are included, and either may be infinite or NaN. `long double` holds every 64-bit
/// integer exactly.
struct Interval {
  long double low = 0;
  long double high = 0;

  bool operator==(const Interval&) const = default;
};

/// [0, 1] for floats and bool, [0, 100] for integers.
struct DefaultRange {
  bool operator==(const DefaultRange&) const = default;
};

/// A normal distribution whose mean and deviation are drawn, once per tensor, from finite
/// intervals.
struct NormalRange {
  Interval mean;
  Interval deviation;

  bool operator==(const NormalRange&) const = default;
};

using ValueRange = std::variant<DefaultRange, Interval, NormalRange>;

/// How floats spread over an Interval.
enum class Distribution { uniform, normal };

struct TensorRecipe {
  DType dtype = DType::float32;
  Shape shape;
  ValueRange range;
};

/// Selects one of Philox's independent streams.
struct Stream {
  uint64_t key = 0;
  uint64_t id = 0;
};

/// Raised whenever a recipe and a stream would give other values, since cached truths depend on it.
inline constexpr int generator_version = 2;

/// Why no values can be drawn for this recipe (such as low above high), or nothing if they can.
std::optional<std::string> problem_with(const TensorRecipe& recipe);

/// Whether every stream gives the same tensor.
bool is_constant(const TensorRecipe& recipe);

/// Fills `destination` on all cores. Values depend on the stream and their position alone, not on
/// threads or the instruction set. `stored_as` is the recipe's dtype or, for a float recipe,
/// float64: the same values, widened on the way.
void generate(const TensorRecipe& recipe, Distribution distribution, Stream stream, DType stored_as,
              std::byte* destination);

}  // namespace kb
