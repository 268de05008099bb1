#pragma once

// The kinds of output that the checkers are timed on.

#include <cmath>
#include <cstring>
#include <random>
#include <vector>

#include "base/parallel.hpp"
#include "table.hpp"
#include "tensor/convert.hpp"
#include "tensor/generate.hpp"
#include "tensor/limits.hpp"

namespace kb {

enum class Flaw {
  none,
  /// A random eighth of the finite values are one place off, and so are the native result's.
  rounding,
  /// One value in the middle is wrong.
  one,
  all,
};

struct Scenario {
  const char* name;
  /// Of the truth, if it is a float.
  Interval range;
  Flaw flaw;
  bool for_integers;
};

inline const std::vector<Scenario> scenarios = {
    {"right", {-6, 6}, Flaw::none, true},
    {"rounded otherwise", {-6, 6}, Flaw::rounding, true},
    {"near zero", {0, 1e-4}, Flaw::rounding, false},
    {"half NaN", {NAN, NAN}, Flaw::rounding, false},
    {"a tenth Inf", {-HUGE_VALL, HUGE_VALL}, Flaw::rounding, false},
    {"one wrong", {-6, 6}, Flaw::one, true},
    {"all wrong", {-6, 6}, Flaw::all, true},
};

/// Three full buffers. Each repeats a pattern that is far too long for a branch predictor.
struct Outputs {
  static constexpr size_t pattern_bytes = 1 << 20;

  /// `dtype` is real.
  void fill(DType dtype, const Scenario& scenario) const {
    const bool is_float = kind_of(dtype) == Kind::floating;
    const size_t count = pattern_bytes / size_of(dtype);
    const TensorRecipe recipe{
        dtype, {static_cast<int64_t>(count)}, is_float ? scenario.range : ValueRange()};
    generate(recipe, Distribution::uniform, {1, 1}, dtype, truth);
    generate(recipe, Distribution::uniform, {scenario.flaw == Flaw::all ? 2U : 1U, 1}, dtype,
             actual);
    std::memcpy(native, truth, pattern_bytes);
    if (scenario.flaw == Flaw::rounding) nudge(dtype, actual, count, 1);
    if (scenario.flaw != Flaw::none) nudge(dtype, native, count, 2);
    for (std::byte* buffer : {actual, truth, native}) repeat_pattern(buffer);
    if (scenario.flaw == Flaw::one) spoil(dtype, buffer_bytes / 2);
  }

  static void repeat_pattern(std::byte* buffer) {
    parallel_for(buffer_bytes, pattern_bytes, [&](size_t begin, size_t) {
      if (begin > 0) std::memcpy(buffer + begin, buffer, pattern_bytes);
    });
  }

  std::byte* const actual = huge_buffer();
  std::byte* const truth = huge_buffer();
  std::byte* const native = huge_buffer();

 private:
  static void nudge(DType dtype, std::byte* data, size_t count, uint32_t seed) {
    std::vector<float> values(count);
    convert(dtype, data, DType::float32, reinterpret_cast<std::byte*>(values.data()), count);
    std::minstd_rand gaps(seed);
    for (size_t i = 0; i < count; i += 1 + gaps() % 15) {
      // The place above the largest value may be NaN.
      if (std::abs(values[i]) < 200) data[i * size_of(dtype)] ^= std::byte{1};
    }
  }

  void spoil(DType dtype, size_t offset) const {
    const double right = 5;
    convert(DType::float64, reinterpret_cast<const std::byte*>(&right), dtype, truth + offset, 1);
    std::memcpy(native + offset, truth + offset, size_of(dtype));
    const double wrong = kind_of(dtype) == Kind::floating ? -64 : 0;
    convert(DType::float64, reinterpret_cast<const std::byte*>(&wrong), dtype, actual + offset, 1);
  }
};

}  // namespace kb
