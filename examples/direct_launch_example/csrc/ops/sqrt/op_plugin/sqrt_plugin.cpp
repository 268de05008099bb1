#include "common/plugin.h"
#include "ops/sqrt/sqrt.h"

namespace cann_bench {

at::Tensor sqrt(const at::Tensor& x) {
  TORCH_CHECK(x.is_floating_point(), "x must be float16, bfloat16 or float32");
  return launch_like("sqrt", x, [input = address_of(x)](const Launch& launch, uint8_t* y) {
    launch_sqrt(launch, input, y);
  });
}

TORCH_LIBRARY_FRAGMENT(cann_bench, library) {
  library.def("sqrt(Tensor x) -> Tensor y");
  library.impl("sqrt", c10::DispatchKey::PrivateUse1, &sqrt);
}

}  // namespace cann_bench
