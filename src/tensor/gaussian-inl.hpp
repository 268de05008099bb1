// Standard normal values by the Box-Muller transform. Included once per SIMD target.
//
// Only correctly rounded operations are used, and none is fused, so every target gives the same
// bits. Highway's own logarithm and sine fuse where they can.

#if defined(KB_GAUSSIAN_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KB_GAUSSIAN_INL
#undef KB_GAUSSIAN_INL
#else
#define KB_GAUSSIAN_INL
#endif

#include <numbers>

#include "tensor/float_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace kb::HWY_NAMESPACE {

/// The coefficients run from the constant term upwards.
template <typename... Higher>
HWY_INLINE Floats polynomial(Floats x, float constant, Higher... higher) {
  if constexpr (sizeof...(higher) == 0) {
    return Set(f32, constant);
  } else {
    return Add(Set(f32, constant), Mul(x, polynomial(x, higher...)));
  }
}

/// For positive normal `x` = m 2^e with m near 1: e ln 2 + 2 atanh((m - 1) / (m + 1)).
HWY_INLINE Floats logarithm(Floats x) {
  const auto bits = BitCast(i32, x);
  const auto root_of_half = BitCast(i32, Set(f32, std::numbers::sqrt2_v<float> / 2));
  const auto exponent = hn::ShiftRight<23>(Sub(bits, root_of_half));
  const Floats m = BitCast(f32, Sub(bits, hn::ShiftLeft<23>(exponent)));
  const Floats s = Div(Sub(m, Set(f32, 1)), Add(m, Set(f32, 1)));
  return Add(Mul(ConvertTo(f32, exponent), Set(f32, std::numbers::ln2_v<float>)),
             Mul(s, polynomial(Mul(s, s), 2.F, 2.F / 3, 2.F / 5, 2.F / 7, 2.F / 9)));
}

/// Turns `count` random words into as many values. The two of a pair lie `count / 2` apart.
HWY_INLINE void gaussians(const uint32_t* words, float* values, size_t count) {
  const size_t half = count / 2;
  for (size_t i = 0; i < half; i += Lanes(f32)) {
    const Words word = Load(u32, words + i);
    const Floats steps = ConvertTo(f32, BitCast(i32, hn::ShiftRight<1>(word)));
    const Floats uniform = Mul(Add(steps, Set(f32, 0.5F)), Set(f32, 0x1p-31F));
    // The angle covers half of the circle, and the spare bit gives the radius a sign.
    const Floats radius =
        Xor(Sqrt(Mul(logarithm(uniform), Set(f32, -2))), BitCast(f32, hn::ShiftLeft<31>(word)));
    const Floats angle = Mul(ConvertTo(f32, BitCast(i32, Load(u32, words + half + i))),
                             Set(f32, std::numbers::pi_v<float> * 0x1p-32F));
    const Floats square = Mul(angle, angle);
    const Floats sine = Mul(angle, polynomial(square, 1.F, -1.F / 6, 1.F / 120, -1.F / 5040,
                                              1.F / 362880, -1.F / 39916800.F));
    const Floats cosine = polynomial(square, 1.F, -1.F / 2, 1.F / 24, -1.F / 720, 1.F / 40320,
                                     -1.F / 3628800, 1.F / 479001600.F);
    Store(Mul(radius, sine), f32, values + i);
    Store(Mul(radius, cosine), f32, values + half + i);
  }
}

}  // namespace kb::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
