#include "ops/exp/exp.h"

#include <cmath>

#include "common/elementwise.h"

namespace cann_bench {

void exp_kernel(const Buffers& buffers, double base, double scale, double shift) {
  const double log_base = base > 0 ? std::log(base) : 1.0;
  const auto slope = static_cast<float>(scale * log_base);
  const auto offset = static_cast<float>(shift * log_base);
  map_elements(buffers, [=](Floats x) { return exponential(x * slope + offset); });
}

}  // namespace cann_bench
