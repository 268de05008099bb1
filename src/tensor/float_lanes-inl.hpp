// Loads and stores every float dtype as lanes of float or double. Included once per SIMD target.

#if defined(KB_FLOAT_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KB_FLOAT_LANES_INL
#undef KB_FLOAT_LANES_INL
#else
#define KB_FLOAT_LANES_INL
#endif

#include <hwy/highway.h>

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "tensor/dtype.hpp"

HWY_BEFORE_NAMESPACE();
namespace kb::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::ScalableTag<float> f32;
inline constexpr hn::ScalableTag<double> f64;
inline constexpr hn::ScalableTag<uint32_t> u32;
inline constexpr hn::ScalableTag<int32_t> i32;
inline constexpr hn::ScalableTag<uint64_t> u64;
using Floats = hn::Vec<hn::ScalableTag<float>>;
using Words = hn::Vec<hn::ScalableTag<uint32_t>>;

template <typename T>
HWY_INLINE const T* as(const void* data) {
  return static_cast<const T*>(data);
}

template <typename T>
HWY_INLINE T* as(void* data) {
  return static_cast<T*>(data);
}

/// A loop with much arithmetic does not run far enough ahead to hide the latency of memory.
HWY_INLINE void prefetch_ahead(const void* data) { __builtin_prefetch(as<char>(data) + 2048); }

/// Converts between float32 and a format with a shorter exponent, in integer arithmetic. Highway's
/// own emulation of float16 truncates, or drops infinities, depending on its version.
template <DType dtype>
struct Minifloat {
  using Bits = std::conditional_t<dtype == DType::float16, uint16_t, uint8_t>;
  static constexpr bool has_infinity = dtype != DType::float8_e4m3fn;
  static constexpr int exponent_bits = has_infinity ? 5 : 4;
  static constexpr int sign_position = 8 * sizeof(Bits) - 1;
  static constexpr int mantissa_bits = sign_position - exponent_bits;
  static constexpr int dropped_bits = 23 - mantissa_bits;
  static constexpr uint32_t rebias = (128U - (1U << (exponent_bits - 1))) << 23;
  static constexpr uint32_t smallest_normal = rebias + (1U << 23);
  static constexpr uint32_t all_ones = (1U << sign_position) - 1;
  /// Infinity, or NaN in a format that has none.
  static constexpr uint32_t overflow =
      has_infinity ? all_ones >> mantissa_bits << mantissa_bits : all_ones;

  static HWY_INLINE auto below(Words magnitude, uint32_t bound) {
    return RebindMask(u32, Lt(BitCast(i32, magnitude), Set(i32, static_cast<int32_t>(bound))));
  }

  static HWY_INLINE Floats decode(Words bits) {
    const Words magnitude = And(bits, Set(u32, all_ones));
    const Words shifted = hn::ShiftLeft<dropped_bits>(magnitude);
    const Words unit = Set(u32, smallest_normal);
    const Floats subnormal = Sub(BitCast(f32, Add(shifted, unit)), BitCast(f32, unit));
    Words result = IfThenElse(below(magnitude, 1U << mantissa_bits), BitCast(u32, subnormal),
                              Add(shifted, Set(u32, rebias)));
    result = IfThenElse(below(magnitude, overflow), result, Or(shifted, Set(u32, 0x7F800000)));
    result = IfThenElse(below(magnitude, overflow + 1), result, Or(result, Set(u32, 0x00400000)));
    return BitCast(f32, Or(result, hn::ShiftLeft<31>(hn::ShiftRight<sign_position>(bits))));
  }

  static HWY_INLINE Words encode(Floats value) {
    const Words magnitude = BitCast(u32, Abs(value));
    const Words clamped = Min(magnitude, Set(u32, (overflow << dropped_bits) + rebias));
    const Words binade = Max(And(clamped, Set(u32, 0x7F800000)), Set(u32, smallest_normal));
    // The last place of this float is the format's step in that binade, so adding it rounds.
    const Words rounder = Add(binade, Set(u32, dropped_bits << 23));
    const Words steps =
        Sub(BitCast(u32, Add(BitCast(f32, clamped), BitCast(f32, rounder))), rounder);
    Words result = Add(steps, hn::ShiftRight<dropped_bits>(Sub(binade, Set(u32, smallest_normal))));
    if constexpr (has_infinity) {
      const Words payload = And(hn::ShiftRight<dropped_bits>(magnitude), Set(u32, 0x3FF));
      const Words nan =
          dtype == DType::float16 ? Or(payload, Set(u32, 0x7E00)) : Set(u32, all_ones);
      result = IfThenElse(below(magnitude, 0x7F800001), result, nan);
    }
    return Or(result, hn::ShiftLeft<sign_position>(hn::ShiftRight<31>(BitCast(u32, value))));
  }
};

struct BrainFloat {
  using Bits = uint16_t;

  static HWY_INLINE Floats decode(Words bits) { return BitCast(f32, hn::ShiftLeft<16>(bits)); }

  static HWY_INLINE Words encode(Floats value) {
    const Words bits = BitCast(u32, value);
    const Words to_even = Add(And(hn::ShiftRight<16>(bits), Set(u32, 1)), Set(u32, 0x7FFF));
    return IfThenElse(RebindMask(u32, IsNaN(value)), Set(u32, 0x7FC0),
                      hn::ShiftRight<16>(Add(bits, to_even)));
  }
};

template <class Codec>
struct EncodedLanes {
  using Real = float;
  using Stored = Codec::Bits;
  static constexpr hn::Rebind<Stored, hn::ScalableTag<float>> stored{};

  static HWY_INLINE Floats load(const void* data, size_t i) {
    return Codec::decode(PromoteTo(u32, LoadU(stored, as<Stored>(data) + i)));
  }
  static HWY_INLINE void store(Floats value, void* data, size_t i) {
    StoreU(TruncateTo(stored, Codec::encode(value)), stored, as<Stored>(data) + i);
  }
};

template <typename T>
struct PlainLanes {
  using Real = T;
  using Stored = T;
  static constexpr hn::ScalableTag<T> stored{};

  static HWY_INLINE auto load(const void* data, size_t i) { return LoadU(stored, as<T>(data) + i); }
  static HWY_INLINE void store(hn::Vec<hn::ScalableTag<T>> value, void* data, size_t i) {
    StoreU(value, stored, as<T>(data) + i);
  }
};

#if (HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2) || (HWY_ARCH_ARM_A64 && HWY_TARGET < HWY_EMU128)
struct Float16Lanes {
  using Real = float;
  using Stored = hwy::float16_t;
  static constexpr hn::Rebind<Stored, hn::ScalableTag<float>> stored{};

  static HWY_INLINE Floats load(const void* data, size_t i) {
    return PromoteTo(f32, LoadU(stored, as<Stored>(data) + i));
  }
  static HWY_INLINE void store(Floats value, void* data, size_t i) {
    StoreU(DemoteTo(stored, value), stored, as<Stored>(data) + i);
  }
};

/// Loaded through the hardware's float16, whose fields are laid out alike.
template <DType dtype>
struct Float8Lanes : EncodedLanes<Minifloat<dtype>> {
  static HWY_INLINE Floats load(const void* data, size_t i) {
    const hn::Rebind<int8_t, hn::ScalableTag<float>> bytes;
    const hn::Rebind<int16_t, hn::ScalableTag<float>> halves;
    const auto bits = PromoteTo(halves, LoadU(bytes, as<int8_t>(data) + i));
    if constexpr (dtype == DType::float8_e5m2) {
      return PromoteTo(f32, BitCast(Float16Lanes::stored, hn::ShiftLeft<8>(bits)));
    } else {
      // The exponent's top bit now holds the sign, and must be set for NaN alone: only NaN carries.
      const auto shifted = hn::ShiftLeft<7>(bits);
      const auto half = Xor(shifted, And(Add(shifted, Set(halves, 0x80)), Set(halves, 0x4000)));
      return Mul(PromoteTo(f32, BitCast(Float16Lanes::stored, half)), Set(f32, 256));
    }
  }
};
#else
using Float16Lanes = EncodedLanes<Minifloat<DType::float16>>;
template <DType dtype>
using Float8Lanes = EncodedLanes<Minifloat<dtype>>;
#endif

using BFloat16Lanes = EncodedLanes<BrainFloat>;

/// Calls `visit` with the lanes of a float dtype other than float64.
template <class Visitor>
HWY_INLINE auto with_float_lanes(DType dtype, const Visitor& visit) {
  switch (dtype) {
    case DType::float8_e4m3fn: return visit(Float8Lanes<DType::float8_e4m3fn>());
    case DType::float8_e5m2: return visit(Float8Lanes<DType::float8_e5m2>());
    case DType::float16: return visit(Float16Lanes());
    case DType::bfloat16: return visit(BFloat16Lanes());
    default: return visit(PlainLanes<float>());
  }
}

/// `value`, rounded to the dtype of `Format`.
template <class Format, class V>
HWY_INLINE V round_to(V value) {
  if constexpr (std::is_same_v<Format, BFloat16Lanes>) {
    return BrainFloat::decode(BrainFloat::encode(value));
  } else {
    typename Format::Stored stored[HWY_MAX_BYTES / sizeof(float)];
    Format::store(value, stored, 0);
    return Format::load(stored, 0);
  }
}

/// `count` is a multiple of the lane count.
HWY_INLINE void floats_to_doubles(const void* floats, void* doubles, size_t count) {
  const hn::Rebind<float, hn::ScalableTag<double>> half;
  for (size_t i = 0; i < count; i += Lanes(f64)) {
    StoreU(PromoteTo(f64, LoadU(half, as<float>(floats) + i)), f64, as<double>(doubles) + i);
  }
}

}  // namespace kb::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
