// Kernels of known duration and known faults, for test_cuda.py.

#include <cstdint>

namespace {

__device__ uint64_t now_ns() {
  uint64_t time;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(time));
  return time;
}

__global__ void spin_and_double(const float* x, float* y, int64_t count, int64_t spin_us) {
  for (const uint64_t start = now_ns(); now_ns() - start < spin_us * 1000;) {
  }
  for (int64_t i = threadIdx.x; i < count; i += blockDim.x) y[i] = 2 * x[i];
}

}  // namespace

extern "C" {

void launch(const float* x, float* y, int64_t count, int64_t spin_us, cudaStream_t stream) {
  spin_and_double<<<1, 1024, 0, stream>>>(x, y, count, spin_us);
}

void copy_bytes(const void* from, void* to, int64_t bytes) {
  cudaMemcpy(to, from, bytes, cudaMemcpyDefault);
}
}
