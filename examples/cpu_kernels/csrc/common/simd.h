// Float32 arithmetic on the machine's widest vector, in GCC's portable vector extensions.
#pragma once

#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <limits>

namespace cann_bench {

#if defined(__AVX512F__)
constexpr int lane_count = 16;
#elif defined(__AVX__)
constexpr int lane_count = 8;
#else
constexpr int lane_count = 4;
#endif

using Floats = float __attribute__((vector_size(4 * lane_count)));
using Ints = int32_t __attribute__((vector_size(4 * lane_count)));
using Bits32 = uint32_t __attribute__((vector_size(4 * lane_count)));
using Bits16 = uint16_t __attribute__((vector_size(2 * lane_count)));

constexpr float infinity = std::numeric_limits<float>::infinity();

template <typename To, typename From>
To bit_cast(From from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  std::memcpy(&to, &from, sizeof to);
  return to;
}

inline Floats splat(float value) { return value - Floats{}; }

inline Ints lane_numbers() {
  Ints numbers{};
  for (int lane = 0; lane < lane_count; ++lane) numbers[lane] = lane;
  return numbers;
}

// Both return b if either is NaN.
inline Floats max(Floats a, Floats b) { return a > b ? a : b; }
inline Floats min(Floats a, Floats b) { return a < b ? a : b; }

// Combines all lanes, and leaves the result in each.
template <typename Combine>
Floats reduce(Floats v, Combine combine) {
  for (int step = lane_count / 2; step > 0; step /= 2) {
#ifdef __clang__
    Floats swapped;
    for (int lane = 0; lane < lane_count; ++lane) swapped[lane] = v[lane ^ step];
#else
    const Floats swapped = __builtin_shuffle(v, lane_numbers() ^ step);
#endif
    v = combine(v, swapped);
  }
  return v;
}

inline Floats reduce_sum(Floats v) {
  return reduce(v, [](Floats a, Floats b) { return a + b; });
}

inline Floats reduce_max(Floats v) {
  return reduce(v, [](Floats a, Floats b) { return max(a, b); });
}

// e^x as 2^n * e^r, with |r| <= ln(2) / 2. Keeps NaN, and overflows and underflows as IEEE does.
inline Floats exponential(Floats x) {
  constexpr float log2_e = 1.44269504f;
  // The high part has few enough bits for its product with n to be exact.
  constexpr float ln2_high = 355.0f / 512;
  constexpr float ln2_low = 0.6931471805599453 - ln2_high;
  // Adding this rounds to an integer, and leaves that integer in the low bits.
  constexpr float rounder = 0x1.8p23f;

  // Beyond these bounds the result is already 0 or Inf.
  x = min(splat(90), max(splat(-110), x));
  const Floats shifted = x * log2_e + rounder;
  const Floats n = shifted - rounder;
  const Floats r = x - n * ln2_high - n * ln2_low;

  // The Taylor series to r^6 is within 2e-7.
  Floats series = splat(1.0f / 720);
  for (float term : {1.0f / 120, 1.0f / 24, 1.0f / 6, 0.5f, 1.0f, 1.0f}) series = series * r + term;

  // 2^n itself can be out of range, so it is applied in two halves.
  const auto power = bit_cast<Ints>(bit_cast<Bits32>(shifted) - bit_cast<uint32_t>(rounder));
  const auto two_to = [](Ints e) { return bit_cast<Floats>((bit_cast<Bits32>(e) + 127) << 23); };
  const Ints half = power >> 1;
  return series * two_to(half) * two_to(power - half);
}

// Calls body(offset, lanes) for each vector of [0, size); only the last can be partial. Inlining
// gives the loop its own copy of body, free of the checks for a partial vector.
template <typename Body>
[[gnu::always_inline, gnu::flatten]] inline void for_each_vector(int64_t size, Body body) {
  int64_t offset = 0;
  for (; offset + lane_count <= size; offset += lane_count) body(offset, lane_count);
  if (offset < size) body(offset, static_cast<int>(size - offset));
}

}  // namespace cann_bench
