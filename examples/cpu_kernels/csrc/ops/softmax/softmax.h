#pragma once

#include "common/kernel.h"

namespace cann_bench {

// Normalises the middle axis of x, seen as [outer, extent, inner].
void softmax_kernel(const Buffers& buffers, int64_t extent, int64_t inner);

}  // namespace cann_bench
