#include "kernel.h"

extern "C" void scale(DType dtype, const void* input, void* output, int64_t count, double factor) {
  dispatch_float(dtype, [&]<typename T>(T) {
    const T* x = static_cast<const T*>(input);
    T* y = static_cast<T*>(output);
#pragma omp parallel for simd if (parallel : count > 32768)
    for (int64_t i = 0; i < count; ++i) y[i] = T(float(x[i]) * float(factor));
  });
}
