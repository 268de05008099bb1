// Loads that widen any element type to float32, and stores that round back to nearest even.
// Intrinsics are shortcuts only: each has a portable twin, which aarch64 uses.
#pragma once

#include <cstring>

#include "common/kernel.h"
#include "common/simd.h"

#if defined(__F16C__)
#include <immintrin.h>
#endif

namespace cann_bench {
namespace detail {

template <typename Vector>
Vector read(const void* from, int lanes) {
#if defined(__AVX512BW__) && defined(__AVX512VL__)
  if (lanes < lane_count) {
    const __mmask16 mask = (1U << lanes) - 1;
    if constexpr (sizeof(Vector) == sizeof(Floats)) {
      return bit_cast<Vector>(_mm512_maskz_loadu_ps(mask, from));
    } else {
      return bit_cast<Vector>(_mm256_maskz_loadu_epi16(mask, from));
    }
  }
#endif
  Vector v{};
  std::memcpy(&v, from, lanes * sizeof v[0]);
  return v;
}

template <typename Vector>
void write(void* to, Vector v, int lanes) {
#if defined(__AVX512BW__) && defined(__AVX512VL__)
  if (lanes < lane_count) {
    const __mmask16 mask = (1U << lanes) - 1;
    if constexpr (sizeof(Vector) == sizeof(Floats)) {
      return _mm512_mask_storeu_ps(to, mask, bit_cast<__m512>(v));
    } else {
      return _mm256_mask_storeu_epi16(to, mask, bit_cast<__m256i>(v));
    }
  }
#endif
  std::memcpy(to, &v, lanes * sizeof v[0]);
}

// Shifts right, rounding to nearest even.
inline Bits32 drop_bits(Bits32 bits, int count) {
  return (bits + ((1U << (count - 1)) - 1) + ((bits >> count) & 1)) >> count;
}

inline Floats from_float16(Bits16 v) {
#if defined(__AVX512F__) && defined(__F16C__)
  // The unmasked forms, here and below, draw a false warning from GCC 12.2.
  return _mm512_maskz_cvtph_ps(0xffff, bit_cast<__m256i>(v));
#elif defined(__F16C__)
  return _mm256_cvtph_ps(bit_cast<__m128i>(v));
#else
  const Bits32 bits = __builtin_convertvector(v, Bits32);
  const Bits32 magnitude = bits & 0x7fff;
  // The product corrects the exponent's bias, and normalises subnormals too.
  const auto finite = bit_cast<Bits32>(bit_cast<Floats>(magnitude << 13) * 0x1p112f);
  const Bits32 wide = magnitude >= 0x7c00 ? finite | 0x7f800000 : finite;
  return bit_cast<Floats>(wide | (bits & 0x8000) << 16);
#endif
}

inline Bits16 to_float16(Floats v) {
#if defined(__AVX512F__) && defined(__F16C__)
  return bit_cast<Bits16>(_mm512_maskz_cvtps_ph(0xffff, v, _MM_FROUND_TO_NEAREST_INT));
#elif defined(__F16C__)
  return bit_cast<Bits16>(_mm256_cvtps_ph(v, _MM_FROUND_TO_NEAREST_INT));
#else
  const auto bits = bit_cast<Bits32>(v);
  const Floats magnitude = min(splat(0x1p16f), bit_cast<Floats>(bits & 0x7fffffff));
  const Bits32 normal = drop_bits(bit_cast<Bits32>(magnitude) - (112 << 23), 13);
  // Float32 values next to 0.5 are 2^-24 apart, as float16 subnormals are.
  const Bits32 subnormal = bit_cast<Bits32>(magnitude + 0.5f) - bit_cast<uint32_t>(0.5f);
  const Bits32 narrow = v != v ? 0x7e00 : magnitude < 0x1p-14f ? subnormal : normal;
  return __builtin_convertvector(narrow | ((bits >> 16) & 0x8000), Bits16);
#endif
}

}  // namespace detail

// Only the first `lanes` elements are touched. A load gives 0 in the other lanes.

inline Floats load(const float* from, int lanes) { return detail::read<Floats>(from, lanes); }

inline Floats load(const Float16* from, int lanes) {
  return detail::from_float16(detail::read<Bits16>(from, lanes));
}

inline Floats load(const BFloat16* from, int lanes) {
  return bit_cast<Floats>(__builtin_convertvector(detail::read<Bits16>(from, lanes), Bits32) << 16);
}

inline void store(float* to, Floats v, int lanes) { detail::write(to, v, lanes); }

inline void store(Float16* to, Floats v, int lanes) {
  detail::write(to, detail::to_float16(v), lanes);
}

inline void store(BFloat16* to, Floats v, int lanes) {
  // Rounding could carry a NaN's payload into its sign.
  const Bits32 narrow = v != v ? 0x7fc0 : detail::drop_bits(bit_cast<Bits32>(v), 16);
  detail::write(to, __builtin_convertvector(narrow, Bits16), lanes);
}

}  // namespace cann_bench
