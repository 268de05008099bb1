#include "ops/sigmoid/sigmoid.h"

#include "common/elementwise.h"

namespace cann_bench {

void sigmoid_kernel(const Buffers& buffers) {
  map_elements(buffers, [](Floats x) { return 1.0f / (1.0f + exponential(-x)); });
}

}  // namespace cann_bench
