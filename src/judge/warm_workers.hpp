#pragma once

// Saves workers the import of PyTorch. On the CPU they are forked from a parent that has run
// nothing but our own code. A process that will use a card is never forked, since CANN does not
// support that: fresh ones are started ahead instead.

#include <map>
#include <memory>
#include <mutex>

#include "judge/settings.hpp"
#include "process/fork_server.hpp"
#include "worker/worker.hpp"

namespace kb {

/// A worker with a scratch directory of its own, so that nothing passes from one to the next.
struct HousedWorker {
  /// `launch` lacks the scratch directory.
  HousedWorker(Launch launch, Fault blame, size_t arena_bytes, PhaseClock& clock);

  TemporaryDirectory scratch;
  Worker worker;
};

/// Thread-safe.
class WarmWorkers {
 public:
  /// One that `lasts` for many runs also starts workers ahead for the next.
  explicit WarmWorkers(bool lasts) : lasts_(lasts) {}

  /// The parent that is ready for `role`, the arguments of worker/__main__.py, or for any role if
  /// that is empty. It is started again if it has ended, or if our environment has changed.
  std::shared_ptr<const ForkServer> parent(const Installation& installation, Sandbox mechanism,
                                           const std::vector<std::string>& role);

  /// A worker that is not forked. `site` is the last readable path of `launch`, or empty.
  std::shared_ptr<HousedWorker> fresh(const Launch& launch, const fs::path& site, Fault blame,
                                      size_t arena_bytes, PhaseClock& clock);

  /// Begins a run, and gives the directory that the spare workers for it can read.
  std::shared_ptr<const TemporaryDirectory> begin_run();

 private:
  struct Parent {
    std::string description;
    std::shared_ptr<const ForkServer> server;
  };
  struct Spare {
    std::shared_ptr<HousedWorker> housed;
    bool is_for_next_run = false;
  };

  std::shared_ptr<HousedWorker> take_spare(const std::string& description, const Limits& limits);
  void start_spare(Launch launch, Fault blame, size_t arena_bytes, bool is_for_next_run,
                   size_t wanted);

  bool lasts_;
  std::recursive_mutex mutex_;
  std::map<std::vector<std::string>, Parent> parents_;
  PhaseClock idle_clock_;
  fs::path site_;
  std::shared_ptr<const TemporaryDirectory> next_site_;
  /// Both by the description of their launch.
  std::multimap<std::string, Spare> spares_;
  std::map<std::string, std::vector<std::weak_ptr<HousedWorker>>> handed_out_;
};

/// For Settings::warm_workers. Nothing passes through it from one submission to the next.
std::shared_ptr<WarmWorkers> make_warm_workers(const Installation& installation);

/// Those of the settings, or else some that last as long as a worker holds them.
std::shared_ptr<WarmWorkers> warm_workers_for(const Settings& settings);

/// An empty directory for a run to install its submission in.
std::shared_ptr<const TemporaryDirectory> make_site(const Settings& settings);

/// How to start worker/__main__.py with these arguments, without confinement.
Launch python_worker(const Installation& installation, const std::vector<std::string>& arguments);

}  // namespace kb
