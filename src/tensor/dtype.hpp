#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace kb {

/// Named as PyTorch names them. The complex ones occur as outputs only.
enum class DType {
  boolean,
  int8,
  int16,
  int32,
  int64,
  uint8,
  uint16,
  uint32,
  uint64,
  float8_e4m3fn,
  float8_e5m2,
  float16,
  bfloat16,
  float32,
  float64,
  complex32,
  complex64,
  complex128,
};

enum class Kind { boolean, integer, floating, complex };

/// As in "float16" or "bool".
std::string_view name_of(DType dtype);
size_t size_of(DType dtype);
Kind kind_of(DType dtype);

/// Ignores case.
std::optional<DType> parse_dtype(std::string_view name);

}  // namespace kb
