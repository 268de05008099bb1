// What passes from the host compiler's side to bisheng's. It includes neither PyTorch nor Ascend C.
#pragma once

#include <cstdint>

namespace cann_bench {

// The elements that a core holds at a time. All its buffers must fit the 192 KiB unified buffer.
constexpr int32_t tile = 4096;

enum class DType { float16, bfloat16, float32, int32 };

struct Launch {
  DType dtype;
  int64_t count;
  uint32_t cores;
  void* stream;
};

}  // namespace cann_bench
