// PyTorch's side of a launch: it checks arguments, allocates the output and queues the kernel.
#pragma once

#include <ATen/core/Tensor.h>
#include <ATen/ops/empty.h>
#include <c10/core/DeviceGuard.h>
#include <torch/library.h>
#include <torch_npu/csrc/core/npu/NPUStream.h>
#include <torch_npu/csrc/framework/OpCommand.h>

#include <algorithm>

#include "common/launch.h"

namespace cann_bench {

inline DType dtype_of(const at::Tensor& x) {
  switch (x.scalar_type()) {
    case at::kHalf: return DType::float16;
    case at::kBFloat16: return DType::bfloat16;
    case at::kFloat: return DType::float32;
    case at::kInt: return DType::int32;
    default: TORCH_CHECK(false, "there is no kernel for ", x.scalar_type());
  }
}

inline uint8_t* address_of(const at::Tensor& x) {
  TORCH_CHECK(x.is_contiguous(), "tensors must be contiguous");
  return static_cast<uint8_t*>(x.data_ptr());
}

// Allocates an output like x, and has kernel(launch, output) fill it unless it is empty.
template <typename Kernel>
at::Tensor launch_like(const char* name, const at::Tensor& x, Kernel kernel) {
  const c10::DeviceGuard device(x.device());
  at::Tensor y = at::empty(x.sizes(), x.options());
  if (y.numel() == 0) return y;
  int64_t cores = 0;
  TORCH_CHECK(aclGetDeviceCapability(x.get_device(), ACL_DEVICE_INFO_VECTOR_CORE_NUM, &cores) == 0,
              "cannot count the vector cores");
  const Launch launch{dtype_of(x), x.numel(),
                      static_cast<uint32_t>(std::min(cores, (x.numel() + tile - 1) / tile)),
                      c10_npu::getCurrentNPUStream().stream(false)};
  // torch_npu launches from a queue on another thread. A launch from this one could overtake the
  // work that makes x. The call comes later, so it takes everything by value.
  at_npu::native::OpCommand::RunOpApi(name, [kernel, launch, output = address_of(y)] {
    kernel(launch, output);
    return 0;
  });
  return y;
}

}  // namespace cann_bench
