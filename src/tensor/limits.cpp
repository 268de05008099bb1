#include "tensor/limits.hpp"

#include <cstdint>
#include <limits>
#include <stdexcept>

namespace kb {

long double highest_value(DType dtype) {
  switch (dtype) {
    case DType::boolean: return 1;
    case DType::int8: return INT8_MAX;
    case DType::int16: return INT16_MAX;
    case DType::int32: return INT32_MAX;
    case DType::int64: return INT64_MAX;
    case DType::uint8: return UINT8_MAX;
    case DType::uint16: return UINT16_MAX;
    case DType::uint32: return UINT32_MAX;
    case DType::uint64: return UINT64_MAX;
    case DType::float8_e4m3fn: return 448;
    case DType::float8_e5m2: return 57344;
    case DType::float16: return 65504;
    case DType::bfloat16: return 0x1.fep127;
    case DType::float32: return std::numeric_limits<float>::max();
    case DType::float64: return std::numeric_limits<double>::max();
    default: throw std::invalid_argument("complex values have no order");
  }
}

long double lowest_value(DType dtype) {
  if (kind_of(dtype) == Kind::floating) return -highest_value(dtype);
  const bool is_signed = dtype == DType::int8 || dtype == DType::int16 || dtype == DType::int32 ||
                         dtype == DType::int64;
  return is_signed ? -highest_value(dtype) - 1 : 0;
}

DType component_of(DType dtype) {
  switch (dtype) {
    case DType::complex32: return DType::float16;
    case DType::complex64: return DType::float32;
    case DType::complex128: return DType::float64;
    default: return dtype;
  }
}

}  // namespace kb
