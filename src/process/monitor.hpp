#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <thread>

#include "process/jail.hpp"
#include "process/output.hpp"
#include "process/tree.hpp"

namespace kb {

/// The thread that watches over one child: it drains the output, serves the sandbox, and kills the
/// tree at the deadline, at a limit or on an interrupt. It wakes on its own tick, so that setting a
/// deadline for a timed call wakes nobody.
class Monitor {
 public:
  /// Runs `spawn` on the new thread, which thereby outlives the child that it is the parent of.
  /// Passes on what `spawn` throws.
  Monitor(const std::function<pid_t()>& spawn, const Limits& limits, Jail& jail,
          OutputPipe& output);
  Monitor(const Monitor&) = delete;
  Monitor& operator=(const Monitor&) = delete;
  ~Monitor();

  void set_deadline(Clock::time_point deadline) { deadline_ = deadline; }
  void clear_deadline() { deadline_ = Clock::time_point::max(); }

  /// Why this thread killed the tree, if it did.
  std::optional<Ending::Cause> verdict() const;

  /// Checks now, on the caller's thread, and not at the next tick.
  void enforce_limits(const ProcessTree& tree);

 private:
  void watch(const ProcessTree& tree);
  void check(const ProcessTree& tree);
  void drain_output(const ProcessTree& tree);
  void condemn(const ProcessTree& tree, Ending::Cause cause);

  Limits limits_;
  Jail& jail_;
  OutputPipe& output_;
  Descriptor quit_;
  std::atomic<Clock::time_point> deadline_ = Clock::time_point::max();
  /// `exited` stands for none.
  std::atomic<Ending::Cause> verdict_ = Ending::Cause::exited;
  std::thread thread_;
};

}  // namespace kb
