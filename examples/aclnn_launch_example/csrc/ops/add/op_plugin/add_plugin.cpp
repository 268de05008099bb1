#include "aclnn_add_custom.h"
#include "common/aclnn_call.h"

namespace cann_bench {

at::Tensor add(const at::Tensor& x1, const at::Tensor& x2) {
  // aclnn checks the dtypes against the operator's definition.
  TORCH_CHECK(x1.sizes() == x2.sizes(), "x2 must have the shape of x1");
  return call_aclnn("aclnnAddCustom", aclnnAddCustomGetWorkspaceSize, aclnnAddCustom, x1, x2);
}

TORCH_LIBRARY_FRAGMENT(cann_bench, library) {
  library.def("add(Tensor x1, Tensor x2) -> Tensor y");
  library.impl("add", c10::DispatchKey::PrivateUse1, &add);
}

}  // namespace cann_bench
