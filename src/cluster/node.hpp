#pragma once

#include <functional>

#include "judge/settings.hpp"

namespace kb {

struct NodeSetup {
  Installation installation;
  /// Ray's on this node. The shipped files go there too.
  fs::path session_dir;
  /// Whatever else of Ray's a submission must not reach.
  std::vector<fs::path> ray_paths;
  const Registries& registries;
  /// Adds to `registries`.
  std::function<void(const std::vector<std::string>&)> load_plugins;
};

/// A node's part in evaluate_on_ray(): receives a job over `socket`, and evaluates the cases that
/// the driver hands out. Ends soon after the socket does.
void serve_driver(Descriptor socket, NodeSetup setup);

}  // namespace kb
