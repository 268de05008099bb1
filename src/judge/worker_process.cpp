#include "judge/worker_process.hpp"

#include <array>

namespace kb {
namespace {

using WorkerRole = WorkerProcess::Role;

// In the order of the roles.
constexpr std::array worker_role_names{"reference", "candidate", "golden-rank", "candidate-rank"};

/// What a parent can do ahead for this role; see worker/forking.py.
std::vector<std::string> role_of_parent(WorkerRole role, const Settings& settings) {
  if (role == WorkerRole::reference) return {"reference"};
  const std::string& guard = settings.bench.guard_mode;
  if (role == WorkerRole::candidate && guard != "off") return {"candidate", guard};
  return {};
}

std::shared_ptr<HousedWorker> start_worker(WarmWorkers& source, Workbench& workbench,
                                           WorkerRole role, const fs::path& site,
                                           const std::function<void(Launch&)>& adjust) {
  const Settings& settings = workbench.settings;
  const bool trusted = role == WorkerRole::reference || role == WorkerRole::golden_rank;
  const Fault blame = trusted ? Fault::task : Fault::candidate;
  Launch launch =
      python_worker(settings.installation, {worker_role_names.at(static_cast<size_t>(role))});
  if (!trusted) {
    for (const auto& [name, value] : workbench.submission_environment) {
      launch.environment[name] = value;
    }
    launch.confinement = workbench.confinement;
    launch.confinement.readable.push_back(site);
    launch.limits = workbench.limits;
  }
  // The dynamic linker reads a submission's variables only at the start.
  const bool needs_own_start = !trusted && !workbench.submission_environment.empty();
  if (adjust) adjust(launch);
  if (workbench.card == nullptr && !needs_own_start) {
    launch.parent = source.parent(settings.installation, workbench.confinement.mechanism,
                                  role_of_parent(role, settings));
  } else if (!adjust && !needs_own_start) {
    return source.fresh(launch, site, blame, workbench.memory_bytes, workbench.clock);
  }
  return std::make_shared<HousedWorker>(launch, blame, workbench.memory_bytes, workbench.clock);
}

}  // namespace

WorkerProcess::WorkerProcess(Workbench& workbench, Role role, const fs::path& site,
                             const std::function<void(Launch&)>& adjust)
    : source_(warm_workers_for(workbench.settings)),
      housed_(start_worker(*source_, workbench, role, site, adjust)) {}

}  // namespace kb
