#pragma once

#include <memory>

#include "judge/settings.hpp"

namespace kb {

/// For Settings::warm_workers. Nothing passes through it from one submission to the next.
std::shared_ptr<WarmWorkers> make_warm_workers(const Installation& installation);

}  // namespace kb
