#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cstdint>

namespace {

constexpr int block_threads = 256;

struct Add {
  template <typename T>
  __device__ T operator()(T a, T b) const {
    return a + b;
  }
};

struct Sqrt {
  template <typename T>
  __device__ T operator()(T x) const {
    return T(sqrtf(static_cast<float>(x)));
  }
};

template <typename Operation, typename T, typename... Inputs>
__global__ void elementwise(T* y, int64_t count, const Inputs*... inputs) {
  const int64_t i = int64_t{blockIdx.x} * block_threads + threadIdx.x;
  if (i < count) y[i] = Operation()(inputs[i]...);
}

template <typename Operation, typename T, typename... Inputs>
int launch(T* y, int64_t count, cudaStream_t stream, const Inputs*... inputs) {
  if (count == 0) return cudaSuccess;
  const auto blocks = static_cast<unsigned>((count + block_threads - 1) / block_threads);
  elementwise<Operation><<<blocks, block_threads, 0, stream>>>(y, count, inputs...);
  return cudaGetLastError();
}

}  // namespace

#define EXPORT_ADD(name, T)                                                            \
  extern "C" int name(const T* x1, const T* x2, T* y, int64_t count, cudaStream_t s) { \
    return launch<Add>(y, count, s, x1, x2);                                           \
  }
#define EXPORT_SQRT(name, T)                                             \
  extern "C" int name(const T* x, T* y, int64_t count, cudaStream_t s) { \
    return launch<Sqrt>(y, count, s, x);                                 \
  }

EXPORT_ADD(add_float32, float)
EXPORT_ADD(add_float16, __half)
EXPORT_ADD(add_bfloat16, __nv_bfloat16)
EXPORT_ADD(add_int32, int32_t)
EXPORT_SQRT(sqrt_float32, float)
EXPORT_SQRT(sqrt_float16, __half)
EXPORT_SQRT(sqrt_bfloat16, __nv_bfloat16)
