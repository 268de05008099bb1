#include "common/elementwise.h"
#include "ops/add/add.h"

namespace cann_bench {

struct Sum {
  template <typename T>
  __aicore__ static inline void apply(const AscendC::LocalTensor<T>& result,
                                      const AscendC::LocalTensor<T>& operands, int32_t count) {
    AscendC::Add(result, operands, operands[tile], count);
  }
};

template <typename T>
__global__ __aicore__ void add_kernel(GM_ADDR x1, GM_ADDR x2, GM_ADDR y, int64_t count) {
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIV_ONLY);
  AscendC::TPipe pipe;
  Elementwise<T, Sum, 2>(pipe, x1, x2, y).run(count);
}

void launch_add(const Launch& launch, uint8_t* x1, uint8_t* x2, uint8_t* y) {
  const auto [dtype, count, cores, stream] = launch;
  switch (dtype) {
    case DType::float16: add_kernel<half><<<cores, nullptr, stream>>>(x1, x2, y, count); break;
    case DType::bfloat16:
      add_kernel<bfloat16_t><<<cores, nullptr, stream>>>(x1, x2, y, count);
      break;
    case DType::float32: add_kernel<float><<<cores, nullptr, stream>>>(x1, x2, y, count); break;
    case DType::int32: add_kernel<int32_t><<<cores, nullptr, stream>>>(x1, x2, y, count); break;
  }
}

}  // namespace cann_bench
