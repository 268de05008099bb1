#pragma once

#include <bit>
#include <cstdint>

enum class DType : int64_t {
  float32,
  float16,
  bfloat16,
  float64,
  int8,
  int16,
  int32,
  int64,
  uint8,
  boolean
};

// Both convert to and from float: float(x[i]), and y[i] = T(value).
#if defined(__aarch64__)
using Float16 = __fp16;
#else
using Float16 = _Float16;
#endif

struct BFloat16 {
  uint16_t bits;

  BFloat16() = default;
  BFloat16(float value) {
    const auto wide = std::bit_cast<uint32_t>(value);
    bits = value != value ? 0x7fc0 : (wide + 0x7fff + ((wide >> 16) & 1)) >> 16;
  }
  operator float() const { return std::bit_cast<float>(uint32_t{bits} << 16); }
};

// Calls body(T{}) with the element type of a float32, float16 or bfloat16 tensor.
template <typename Body>
void dispatch_float(DType dtype, Body body) {
  switch (dtype) {
    case DType::float32: return body(float{});
    case DType::float16: return body(Float16{});
    case DType::bfloat16: return body(BFloat16{});
    default: __builtin_trap();
  }
}
