#pragma once

#include "judge/warm_workers.hpp"
#include "judge/workbench.hpp"

namespace kb {

/// A new worker for a run. It is forked if the workbench has no card.
class WorkerProcess {
  std::shared_ptr<WarmWorkers> source_;
  std::shared_ptr<HousedWorker> housed_;

 public:
  enum class Role { reference, candidate, golden_rank, candidate_rank };

  /// A candidate can also read `site`. `adjust` has the last word on the launch.
  WorkerProcess(Workbench& workbench, Role role, const fs::path& site = {},
                const std::function<void(Launch&)>& adjust = {});

  const TemporaryDirectory& scratch = housed_->scratch;
  Worker& worker = housed_->worker;
};

}  // namespace kb
