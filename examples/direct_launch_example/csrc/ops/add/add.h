#pragma once

#include "common/launch.h"

namespace cann_bench {

void launch_add(const Launch& launch, uint8_t* x1, uint8_t* x2, uint8_t* y);

}  // namespace cann_bench
