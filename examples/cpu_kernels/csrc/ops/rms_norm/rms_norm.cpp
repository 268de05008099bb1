#include "ops/rms_norm/rms_norm.h"

#include <cmath>

#include "common/memory.h"
#include "common/simd.h"

namespace cann_bench {
namespace {

template <typename T>
void normalise_row(const T* x, const T* gamma, T* y, int64_t width, float epsilon) {
  Floats squares{};
  for_each_vector(width, [&](int64_t i, int lanes) {
    const Floats v = load(x + i, lanes);
    squares += v * v;
  });
  const float mean_square = reduce_sum(squares)[0] / static_cast<float>(width);
  const float scale = 1.0f / std::sqrt(mean_square + epsilon);
  for_each_vector(width, [&](int64_t i, int lanes) {
    store(y + i, load(x + i, lanes) * scale * load(gamma + i, lanes), lanes);
  });
}

}  // namespace

void rms_norm_kernel(const Buffers& buffers, const void* gamma, int64_t width, double epsilon) {
  dispatch(buffers, [&](const auto* x, auto* y) {
    parallel_for(buffers.size / width, width, [&](int64_t begin, int64_t end) {
      for (int64_t row = begin; row < end; ++row) {
        normalise_row(x + row * width, static_cast<decltype(x)>(gamma), y + row * width, width,
                      static_cast<float>(epsilon));
      }
    });
  });
}

}  // namespace cann_bench
