#pragma once

#include "common/kernel.h"

namespace cann_bench {

// y = base^(scale * x + shift), where a base that is not positive stands for e.
void exp_kernel(const Buffers& buffers, double base, double scale, double shift);

}  // namespace cann_bench
