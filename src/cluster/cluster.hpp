#pragma once

#include <string>

#include "cluster/unavailable.hpp"
#include "judge/evaluation.hpp"

namespace kb {

/// Like evaluate(), with the cases spread over the nodes of the Ray cluster at `address`, each of
/// which runs evaluate() itself. Needs no card, toolchain or PyTorch here, and leaves nothing of
/// Ray's in this process. Throws ClusterUnavailable, and what evaluate() throws.
Evaluated evaluate_on_ray(const std::string& address, const Settings& settings,
                          const Registries& registries, Progress& progress);

/// Whether such a run ended before its last case, as no node was left.
bool ran_out_of_nodes(const RunRecord& run);

/// The kind of device that a run with these settings would use now. Throws ClusterUnavailable.
std::string device_of_cluster(const std::string& address, const Settings& settings);

}  // namespace kb
