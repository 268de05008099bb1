#pragma once

#include <string>

#include "judge/evaluation.hpp"

namespace kb {

/// Like evaluate(), with the cases spread over the nodes of the Ray cluster at `address`, each of
/// which runs evaluate() itself. Needs no card, toolchain or PyTorch here, and leaves nothing of
/// Ray's in this process.
Evaluated evaluate_on_ray(const std::string& address, const Settings& settings,
                          const Registries& registries, Progress& progress);

}  // namespace kb
