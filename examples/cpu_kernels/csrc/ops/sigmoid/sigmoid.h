#pragma once

#include "common/kernel.h"

namespace cann_bench {

void sigmoid_kernel(const Buffers& buffers);

}  // namespace cann_bench
