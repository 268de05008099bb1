#include "aclnn_sqrt_custom.h"
#include "common/aclnn_call.h"

namespace cann_bench {

at::Tensor sqrt(const at::Tensor& x) {
  return call_aclnn("aclnnSqrtCustom", aclnnSqrtCustomGetWorkspaceSize, aclnnSqrtCustom, x);
}

TORCH_LIBRARY_FRAGMENT(cann_bench, library) {
  library.def("sqrt(Tensor x) -> Tensor y");
  library.impl("sqrt", c10::DispatchKey::PrivateUse1, &sqrt);
}

}  // namespace cann_bench
