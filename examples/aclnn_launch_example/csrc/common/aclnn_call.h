// Calls an aclnn operator on PyTorch's tensors. Its first function plans, and its second launches.
#pragma once

#include <ATen/core/Tensor.h>
#include <ATen/ops/empty.h>
#include <aclnn/acl_meta.h>
#include <c10/core/DeviceGuard.h>
#include <torch/library.h>
#include <torch_npu/csrc/core/npu/NPUStream.h>
#include <torch_npu/csrc/framework/OpCommand.h>

#include <array>
#include <memory>
#include <tuple>

namespace cann_bench {

inline aclDataType acl_dtype(at::ScalarType dtype) {
  if (dtype == at::kHalf) return ACL_FLOAT16;
  if (dtype == at::kBFloat16) return ACL_BF16;
  if (dtype == at::kInt) return ACL_INT32;
  TORCH_CHECK(dtype == at::kFloat, "there is no kernel for ", dtype);
  return ACL_FLOAT;
}

inline std::shared_ptr<aclTensor> describe(const at::Tensor& x) {
  TORCH_CHECK(x.is_contiguous(), "tensors must be contiguous");
  const int64_t* sizes = x.sizes().data();
  return {aclCreateTensor(sizes, x.dim(), acl_dtype(x.scalar_type()), x.strides().data(), 0,
                          ACL_FORMAT_ND, sizes, x.dim(), x.data_ptr()),
          aclDestroyTensor};
}

// Allocates an output like x, and passes the operator x, the other inputs and the output.
template <typename Plan, typename Launch, typename... Tensors>
at::Tensor call_aclnn(const char* name, Plan plan, Launch launch, const at::Tensor& x,
                      const Tensors&... others) {
  const c10::DeviceGuard device(x.device());
  at::Tensor y = at::empty(x.sizes(), x.options());
  if (y.numel() == 0) return y;

  const std::array arguments{describe(x), describe(others)..., describe(y)};
  uint64_t bytes = 0;
  aclOpExecutor* executor = nullptr;
  const int status = std::apply(
      [&](const auto&... tensors) { return plan(tensors.get()..., &bytes, &executor); }, arguments);
  TORCH_CHECK(status == 0, name, " refused its arguments with status ", status);

  const at::Tensor workspace =
      at::empty({static_cast<int64_t>(bytes)}, x.options().dtype(at::kByte));
  // torch_npu runs this later, in order, on its queue's thread. The arguments must live until then.
  at_npu::native::OpCommand::RunOpApi(
      name,
      [arguments, launch, bytes, executor, scratch = workspace.data_ptr(),
       stream = c10_npu::getCurrentNPUStream().stream(false)]() -> int {
        return launch(scratch, bytes, executor, stream);
      });
  return y;
}

}  // namespace cann_bench
