// All that a kernel needs from its host. It includes no PyTorch header, since those take seconds
// to compile in every file that has them.
#pragma once

#include <cstdint>
#include <functional>

namespace cann_bench {

enum class DType { float32, float16, bfloat16 };

struct Float16 {
  uint16_t bits;
};

struct BFloat16 {
  uint16_t bits;
};

// A contiguous input and an output of the same dtype and size.
struct Buffers {
  DType dtype;
  const void* x;
  void* y;
  int64_t size;
};

// Calls body(x, y) with pointers to the buffers' element type.
template <typename Body>
void dispatch(const Buffers& buffers, Body body) {
  const void* x = buffers.x;
  void* y = buffers.y;
  switch (buffers.dtype) {
    case DType::float32: return body(static_cast<const float*>(x), static_cast<float*>(y));
    case DType::float16: return body(static_cast<const Float16*>(x), static_cast<Float16*>(y));
    case DType::bfloat16: return body(static_cast<const BFloat16*>(x), static_cast<BFloat16*>(y));
  }
}

// Shares the items [0, count) among PyTorch's threads, as calls of body(begin, end).
// item_size, in elements, keeps small jobs on one thread.
void parallel_for(int64_t count, int64_t item_size,
                  const std::function<void(int64_t, int64_t)>& body);

}  // namespace cann_bench
