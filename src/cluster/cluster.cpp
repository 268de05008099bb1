#include "cluster/cluster.hpp"

namespace kb {

Evaluated evaluate_on_ray(const std::string&, const Settings&, const Registries&, Progress&) {
  throw InputError("not built yet");
}

}  // namespace kb
