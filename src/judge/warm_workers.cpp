#include "judge/warm_workers.hpp"

#include <unistd.h>

#include <algorithm>

#include "base/variables.hpp"
#include "process/environment.hpp"
#include "process/paths.hpp"
#include "submission/build.hpp"

namespace kb {
namespace {

// Workers keep freed memory, in huge pages: faulting a tensor in costs more than computing it.
// Small blocks are not set aside either, or they would keep the large ones from merging.
constexpr const char* malloc_tunables =
    "glibc.malloc.mmap_max=0:glibc.malloc.trim_threshold=0x7fffffffffffffff:"
    "glibc.malloc.top_pad=0x4000000:glibc.malloc.hugetlb=1:"
    "glibc.malloc.tcache_count=0:glibc.malloc.mxfast=0";

Launch in_scratch(Launch launch, Fault blame, const fs::path& scratch) {
  launch.directory = scratch;
  Confinement& confinement = launch.confinement;
  if (blame == Fault::candidate) {
    confinement.writable.insert(confinement.writable.begin(), scratch);
  }
  return launch;
}

/// Equal for launches that give the same process, limits aside.
std::string describe_launch(const Launch& launch) {
  std::string text = join(launch.arguments, "\n") + join(environment_for(launch), "\n");
  if (launch.confinement.mechanism == Sandbox::off) return text;
  text += name_of(launch.confinement.mechanism);
  for (const auto& [path, access] : PathPolicy(launch.confinement).rules) {
    text += fmt::format("\n{} {}", static_cast<int>(access), path.string());
  }
  return text;
}

/// A fork of this process must leave them alone: it has neither their threads nor their children.
class OwnerOnly {
 public:
  bool is_owner() const { return getpid() == owner_; }
  void operator()(WarmWorkers* workers) const {
    if (is_owner()) delete workers;
  }

 private:
  pid_t owner_ = getpid();
};

bool are_ours(const std::shared_ptr<WarmWorkers>& workers) {
  return workers && std::get_deleter<OwnerOnly>(workers)->is_owner();
}

}  // namespace

HousedWorker::HousedWorker(Launch launch, Fault blame, size_t arena_bytes, PhaseClock& clock)
    : worker(in_scratch(std::move(launch), blame, scratch.path()), blame, arena_bytes, clock) {}

std::shared_ptr<const ForkServer> WarmWorkers::parent(const Installation& installation,
                                                      Sandbox mechanism,
                                                      const std::vector<std::string>& role) {
  const std::lock_guard lock(mutex_);
  Launch launch = python_worker(installation, {"parent"});
  launch.arguments.insert(launch.arguments.end(), role.begin(), role.end());
  launch.confinement.hides_secrets = true;
  std::string description = describe_launch(launch);
  Parent& kept = parents_[role];
  if (!kept.server || kept.description != description || !kept.server->is_alive() ||
      !kept.server->can_confine(mechanism)) {
    if (!role.empty()) launch.parent = parent(installation, mechanism, {});
    kept = {std::move(description), std::make_shared<ForkServer>(launch, mechanism)};
  }
  return kept.server;
}

std::shared_ptr<HousedWorker> WarmWorkers::fresh(const Launch& launch, const fs::path& site,
                                                 Fault blame, size_t arena_bytes,
                                                 PhaseClock& clock) {
  const std::lock_guard lock(mutex_);
  const std::string description = describe_launch(launch);
  std::shared_ptr<HousedWorker> housed = take_spare(description, launch.limits);
  if (!housed) housed = std::make_shared<HousedWorker>(launch, blame, arena_bytes, clock);
  housed->worker.charge_to(clock);

  auto& others = handed_out_[description];
  const bool is_replacement = std::erase_if(others, [](auto& it) { return it.expired(); }) > 0;
  others.push_back(housed);
  // One fault is seldom the last, but most runs have none and need no spare.
  if (is_replacement) start_spare(launch, blame, arena_bytes, false, 1);
  if (lasts_ && !is_replacement && (site.empty() || site == site_)) {
    Launch next = launch;
    if (!site.empty()) {
      if (!next_site_) next_site_ = std::make_shared<TemporaryDirectory>();
      next.confinement.readable.back() = next_site_->path();
    }
    start_spare(next, blame, arena_bytes, true, others.size());
  }
  return housed;
}

std::shared_ptr<HousedWorker> WarmWorkers::take_spare(const std::string& description,
                                                      const Limits& limits) {
  while (spares_.contains(description)) {
    const auto oldest = spares_.extract(spares_.lower_bound(description));
    const std::shared_ptr<HousedWorker>& housed = oldest.mapped().housed;
    if (housed->worker.process().put_to_work(limits)) return housed;
  }
  return nullptr;
}

void WarmWorkers::start_spare(Launch launch, Fault blame, size_t arena_bytes, bool is_for_next_run,
                              size_t wanted) {
  launch.stands_by = true;
  try {
    const std::string description = describe_launch(launch);
    if (spares_.count(description) >= wanted) return;
    spares_.emplace(description,
                    Spare{std::make_shared<HousedWorker>(launch, blame, arena_bytes, idle_clock_),
                          is_for_next_run});
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): it is started when needed.
  }
}

std::shared_ptr<const TemporaryDirectory> WarmWorkers::begin_run() {
  const std::lock_guard lock(mutex_);
  handed_out_.clear();
  for (auto spare = spares_.begin(); spare != spares_.end();) {
    const bool is_wanted = std::exchange(spare->second.is_for_next_run, false);
    spare = is_wanted ? std::next(spare) : spares_.erase(spare);
  }
  if (!next_site_) next_site_ = std::make_shared<TemporaryDirectory>();
  site_ = next_site_->path();
  return std::move(next_site_);
}

std::shared_ptr<WarmWorkers> make_warm_workers(const Installation& installation) {
  std::shared_ptr<WarmWorkers> workers(new WarmWorkers(true), OwnerOnly());
  try {
    workers->parent(installation, pick_sandbox(), {});
  } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): a run will report it.
  }
  return workers;
}

std::shared_ptr<WarmWorkers> warm_workers_for(const Settings& settings) {
  if (are_ours(settings.warm_workers)) return settings.warm_workers;
  static std::mutex mutex;
  static std::weak_ptr<WarmWorkers> in_use;
  const std::lock_guard lock(mutex);
  std::shared_ptr<WarmWorkers> workers = in_use.lock();
  if (!are_ours(workers)) in_use = workers = {new WarmWorkers(false), OwnerOnly()};
  return workers;
}

std::shared_ptr<const TemporaryDirectory> make_site(const Settings& settings) {
  return warm_workers_for(settings)->begin_run();
}

Launch python_worker(const Installation& installation, const std::vector<std::string>& arguments) {
  Launch launch{.arguments = {installation.python, "-u", "-m", "kernel_eval.worker"},
                .environment = python_environment(installation)};
  launch.arguments.insert(launch.arguments.end(), arguments.begin(), arguments.end());
  launch.environment["GLIBC_TUNABLES"] = malloc_tunables;
  // PyTorch would import torch_npu by itself. A worker does so when it is given a card.
  launch.environment["TORCH_DEVICE_BACKEND_AUTOLOAD"] = "0";
  // What `pip install --user` has installed lies in our home, and the worker may have another.
  const std::string home = environment_variable("HOME");
  if (!home.empty() && environment_variable("PYTHONUSERBASE").empty()) {
    launch.environment["PYTHONUSERBASE"] = home + "/.local";
  }
  return launch;
}

}  // namespace kb
