#include "cluster/reservation.hpp"

#include <algorithm>

#include "cluster/unavailable.hpp"

namespace kb {
namespace {

const char* ray_resource(const std::string& device) {
  if (device == "npu") return "NPU";
  return device == "cuda" ? "GPU" : "CPU";
}

int whole_units(const Json& node, const char* state, const char* resource) {
  return static_cast<int>(node.at(state).value(resource, 0.0));
}

}  // namespace

std::string device_on(const Json& nodes, const std::string& device) {
  const auto is_offered = [&](const std::string& kind) {
    return std::any_of(nodes.begin(), nodes.end(), [&](const Json& node) {
      return whole_units(node, "total", ray_resource(kind)) > 0;
    });
  };
  std::string chosen = device;
  if (chosen.empty()) chosen = is_offered("npu") ? "npu" : "cpu";
  if (!is_offered(chosen)) {
    throw ClusterUnavailable("no node of the Ray cluster has the resource {}; see `ray status`",
                             ray_resource(chosen));
  }
  return chosen;
}

std::optional<Reservation> reserve_on(const Json& node, const std::string& device,
                                      bool needs_all_cards) {
  const int total = whole_units(node, "total", ray_resource(device));
  const int free = whole_units(node, "free", ray_resource(device));
  if (total == 0) return std::nullopt;
  if (device == "cpu") return Reservation{{{"num_cpus", total}}, total, free == total};

  const int cards = free == 0 || needs_all_cards ? total : free;
  const int all_cores = whole_units(node, "total", "CPU");
  const int free_cores = whole_units(node, "free", "CPU");
  int cores = all_cores * cards / total;
  if (free >= cards) cores = std::min(cores, free_cores);
  // Even one keeps a timing on the CPU off the node.
  cores = std::min(std::max(cores, 1), all_cores);
  Json options{{"num_cpus", cores}};
  if (device == "cuda") {
    options["num_gpus"] = cards;
  } else {
    options["resources"] = {{ray_resource(device), cards}};
  }
  return Reservation{std::move(options), total, free >= cards && free_cores >= cores};
}

}  // namespace kb
