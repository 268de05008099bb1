#include "accelerator/ascend_host.hpp"

namespace kb {

bool has_ascend_driver() { return false; }

}  // namespace kb
