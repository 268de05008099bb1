#include "accelerator/accelerator.hpp"
#include "base/error.hpp"

namespace kb {

std::unique_ptr<Accelerator> make_cuda() { throw InputError("no NPU: not built yet"); }

}  // namespace kb
