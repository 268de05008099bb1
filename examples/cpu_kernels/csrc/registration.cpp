// The only file that sees PyTorch: it checks arguments, allocates outputs and registers the
// operators. It includes narrow headers, because torch/extension.h compiles several times slower.
#include <ATen/Parallel.h>
#include <ATen/core/Tensor.h>
#include <ATen/ops/empty.h>
#include <torch/library.h>

#include <algorithm>

#include "common/kernel.h"
#include "ops/exp/exp.h"
#include "ops/rms_norm/rms_norm.h"
#include "ops/sigmoid/sigmoid.h"
#include "ops/softmax/softmax.h"

namespace cann_bench {

void parallel_for(int64_t count, int64_t item_size,
                  const std::function<void(int64_t, int64_t)>& body) {
  // Below this, waking another thread costs more than it saves.
  constexpr int64_t elements_per_thread = 32 * 1024;
  at::parallel_for(0, count, std::max<int64_t>(1, elements_per_thread / item_size), body);
}

namespace {

DType dtype_of(const at::Tensor& x) {
  switch (x.scalar_type()) {
    case at::kFloat: return DType::float32;
    case at::kHalf: return DType::float16;
    case at::kBFloat16: return DType::bfloat16;
    default: TORCH_CHECK(false, "x must be float32, float16 or bfloat16, not ", x.scalar_type());
  }
}

// Allocates an output like x, and has kernel(buffers) fill it unless it is empty.
template <typename Kernel>
at::Tensor launch(const at::Tensor& x, Kernel kernel) {
  TORCH_CHECK(x.is_contiguous(), "x must be contiguous");
  const DType dtype = dtype_of(x);
  at::Tensor y = at::empty(x.sizes(), x.options());
  if (x.numel() > 0) kernel(Buffers{dtype, x.const_data_ptr(), y.mutable_data_ptr(), x.numel()});
  return y;
}

at::Tensor exp(const at::Tensor& x, double base, double scale, double shift) {
  return launch(x, [&](const Buffers& buffers) { exp_kernel(buffers, base, scale, shift); });
}

at::Tensor sigmoid(const at::Tensor& x) { return launch(x, sigmoid_kernel); }

at::Tensor softmax(const at::Tensor& x, int64_t dim) {
  const int64_t extent = x.size(dim);
  // Not the stride, which is arbitrary on an axis of extent 1.
  int64_t inner = 1;
  for (int64_t size : x.sizes().slice(c10::maybe_wrap_dim(dim, x.dim()) + 1)) inner *= size;
  return launch(x, [&](const Buffers& buffers) { softmax_kernel(buffers, extent, inner); });
}

at::Tensor rms_norm(const at::Tensor& x, const at::Tensor& gamma, double epsilon) {
  const int64_t width = x.size(-1);
  TORCH_CHECK(gamma.dim() == 1 && gamma.size(0) == width, "gamma must have shape [", width,
              "], not ", gamma.sizes());
  TORCH_CHECK(gamma.scalar_type() == x.scalar_type(), "gamma must have the dtype of x");
  TORCH_CHECK(gamma.is_contiguous(), "gamma must be contiguous");
  return launch(x, [&](const Buffers& buffers) {
    rms_norm_kernel(buffers, gamma.const_data_ptr(), width, epsilon);
  });
}

}  // namespace

// Operators are called by keyword, so argument names must be those in the task's schema.
TORCH_LIBRARY(cann_bench, library) {
  library.def("exp(Tensor x, float base=-1.0, float scale=1.0, float shift=0.0) -> Tensor y");
  library.def("sigmoid(Tensor x) -> Tensor y");
  library.def("softmax(Tensor x, int dim=-1) -> Tensor y");
  library.def("rms_norm(Tensor x, Tensor gamma, float epsilon=1e-6) -> Tensor y");
}

TORCH_LIBRARY_IMPL(cann_bench, CPU, library) {
  library.impl("exp", &exp);
  library.impl("sigmoid", &sigmoid);
  library.impl("softmax", &softmax);
  library.impl("rms_norm", &rms_norm);
}

}  // namespace cann_bench
