#pragma once

#include "common/kernel.h"

namespace cann_bench {

// x is rows of `width` elements, and gamma one such row of the same dtype.
void rms_norm_kernel(const Buffers& buffers, const void* gamma, int64_t width, double epsilon);

}  // namespace cann_bench
