#pragma once

#include "tensor/simd.hpp"

#include <hwy/targets.h>

#include <functional>

namespace kb {

/// Runs `body` once under each SIMD target that is compiled in and that this host supports.
inline void for_each_simd_target(const std::function<void(const char* name)>& body) {
  struct Restore {
    ~Restore() { hwy::SetSupportedTargetsForTest(0); }
  } const restore;
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    body(hwy::TargetName(target));
  }
}

}  // namespace kb
