#include "judge/warm_workers.hpp"

namespace kb {

std::shared_ptr<WarmWorkers> make_warm_workers(const Installation& /*installation*/) { return {}; }

}  // namespace kb
