#pragma once

#include "common/launch.h"

namespace cann_bench {

void launch_sqrt(const Launch& launch, uint8_t* x, uint8_t* y);

}  // namespace cann_bench
