#pragma once

// Include this before any Highway header. It keeps AVX-512, AVX2 and the compiler's baseline (NEON
// on Arm): the other targets add compile time but no speed, and SVE vectors cannot be members.
#define HWY_DISABLED_TARGETS \
  (~(HWY_AVX3 | HWY_AVX2 | HWY_BASELINE_TARGETS) | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)

#include <cstddef>

namespace kb {

/// A multiple of the lane count of every target. Vector loops work on multiples of it.
inline constexpr size_t lane_multiple = 16;

inline constexpr size_t cache_line = 64;

}  // namespace kb
