#pragma once

#include <sys/types.h>

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "process/child.hpp"

namespace kb {

/// A child of this process and its descendants.
///
/// The root leads a process group, which a sandbox lets nobody leave, so one signal reaches them
/// all and no fork can outrun it. The root also adopts orphans, so a walk from it finds them all.
/// Without a sandbox, those that did leave the group are signalled one by one.
class ProcessTree {
 public:
  explicit ProcessTree(pid_t root = 0) : root_(root) {}

  pid_t root() const { return root_; }

  /// Given a stopped root, stops the others, and gives the time by which all were stopped. Gives
  /// nothing if `give_up` says so first.
  std::optional<Clock::time_point> stop_descendants(const std::function<bool()>& give_up);
  bool descendants_stayed_stopped() const;
  void resume();

  // These two may be called from any thread, until the root is reaped.
  void kill_all() const;
  std::optional<Ending::Cause> exceeded(const Limits& limits) const;

 private:
  void signal_strays(const std::vector<pid_t>& processes, int signal) const;
  void note_stopped(const std::vector<pid_t>& processes);

  pid_t root_;
  /// The CPU time of each descendant when it was stopped.
  std::map<pid_t, int64_t> stopped_;
};

}  // namespace kb
