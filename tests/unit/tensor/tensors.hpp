#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <vector>

#include "simd_targets.hpp"
#include "tensor/convert.hpp"
#include "tensor/limits.hpp"
#include "tensor/tensor.hpp"

namespace kb {

/// A tensor that owns its elements.
struct TestTensor {
  TestTensor(DType dtype, Shape shape)
      : dtype(dtype), shape(std::move(shape)), bytes(element_count(this->shape) * size_of(dtype)) {}

  /// Casts from an array of the dtype `from`. A complex element takes two values.
  TestTensor(DType dtype, Shape shape, DType from, const void* values)
      : TestTensor(dtype, std::move(shape)) {
    convert(from, static_cast<const std::byte*>(values), component_of(dtype), bytes.data(),
            element_count(this->shape) * component_count(dtype));
  }

  TensorView view() const { return {dtype, shape, bytes.data()}; }

  template <typename T>
  std::vector<T> as(DType to) const {
    std::vector<T> values(element_count(shape));
    convert(dtype, bytes.data(), to, reinterpret_cast<std::byte*>(values.data()), values.size());
    return values;
  }
  std::vector<double> doubles() const { return as<double>(DType::float64); }

  DType dtype;
  Shape shape;
  std::vector<std::byte> bytes;
};

inline TestTensor tensor_of(DType dtype, Shape shape, const std::vector<double>& values) {
  EXPECT_EQ(values.size(), element_count(shape) * component_count(dtype));
  return {dtype, std::move(shape), DType::float64, values.data()};
}

inline TestTensor tensor_of(DType dtype, const std::vector<double>& values) {
  return tensor_of(dtype, {static_cast<int64_t>(values.size() / component_count(dtype))}, values);
}

inline const std::vector<DType> float_dtypes = {DType::float8_e4m3fn, DType::float8_e5m2,
                                                DType::float16,       DType::bfloat16,
                                                DType::float32,       DType::float64};
inline const std::vector<DType> integer_dtypes = {DType::int8,   DType::int16, DType::int32,
                                                  DType::int64,  DType::uint8, DType::uint16,
                                                  DType::uint32, DType::uint64};

/// Failures name the target.
inline void on_every_target(const std::function<void()>& body) {
  for_each_simd_target([&](const char* target) {
    SCOPED_TRACE(target);
    body();
  });
}

}  // namespace kb
