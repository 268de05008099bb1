#pragma once

#include "judge/workbench.hpp"

namespace kb {

/// A worker with a scratch directory of its own, so that nothing passes from one to the next.
struct WorkerProcess {
  enum class Role { reference, candidate };

  /// The candidate can also read `site`.
  WorkerProcess(Workbench& workbench, Role role, const fs::path& site = {});

  TemporaryDirectory scratch;
  Worker worker;
};

}  // namespace kb
