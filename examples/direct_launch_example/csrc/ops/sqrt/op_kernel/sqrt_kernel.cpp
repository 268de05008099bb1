#include "common/elementwise.h"
#include "ops/sqrt/sqrt.h"

namespace cann_bench {

struct Root {
  __aicore__ static inline void apply(const AscendC::LocalTensor<float>& result,
                                      const AscendC::LocalTensor<float>& operand, int32_t count) {
    AscendC::Sqrt(result, operand, count);
  }
};

template <typename T>
__global__ __aicore__ void sqrt_kernel(GM_ADDR x, GM_ADDR y, int64_t count) {
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIV_ONLY);
  AscendC::TPipe pipe;
  Elementwise<T, Root, 1>(pipe, x, x, y).run(count);
}

void launch_sqrt(const Launch& launch, uint8_t* x, uint8_t* y) {
  const auto [dtype, count, cores, stream] = launch;
  if (dtype == DType::float16) {
    sqrt_kernel<half><<<cores, nullptr, stream>>>(x, y, count);
  } else if (dtype == DType::bfloat16) {
    sqrt_kernel<bfloat16_t><<<cores, nullptr, stream>>>(x, y, count);
  } else {
    sqrt_kernel<float><<<cores, nullptr, stream>>>(x, y, count);
  }
}

}  // namespace cann_bench
