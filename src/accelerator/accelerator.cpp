#include "accelerator/accelerator.hpp"

#include "accelerator/ascend_host.hpp"

namespace kb {

std::unique_ptr<Accelerator> choose_accelerator(const std::string& device) {
  if (device == "npu" || (device.empty() && has_ascend_driver())) return make_ascend();
  if (device == "cuda") return make_cuda();
  return nullptr;
}

}  // namespace kb
