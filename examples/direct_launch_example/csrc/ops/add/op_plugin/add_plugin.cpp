#include "common/plugin.h"
#include "ops/add/add.h"

namespace cann_bench {

at::Tensor add(const at::Tensor& x1, const at::Tensor& x2) {
  TORCH_CHECK(x1.sizes() == x2.sizes() && x1.dtype() == x2.dtype() && x1.device() == x2.device(),
              "x2 must have the shape, dtype and device of x1");
  return launch_like(
      "add", x1,
      [first = address_of(x1), second = address_of(x2)](const Launch& launch, uint8_t* y) {
        launch_add(launch, first, second, y);
      });
}

// Operators are called by keyword, so argument names must be those in the task's schema.
TORCH_LIBRARY_FRAGMENT(cann_bench, library) {
  library.def("add(Tensor x1, Tensor x2) -> Tensor y");
  library.impl("add", c10::DispatchKey::PrivateUse1, &add);
}

}  // namespace cann_bench
