#pragma once

#include <atomic>
#include <future>
#include <mutex>
#include <optional>
#include <thread>

#include "process/output.hpp"
#include "process/spawn.hpp"
#include "process/tree.hpp"

namespace kb {

/// The thread that is the parent of one child, from its start until it is reaped, so that the
/// threads that use the child may come and go. It drains the output, serves the sandbox, and kills
/// the tree at the deadline, at a limit or on an interrupt. It wakes on its own tick, so that
/// setting a deadline for a timed call wakes nobody.
class Monitor {
 public:
  /// Does not wait for the start.
  Monitor(Launch launch, OutputPipe& output);
  Monitor(const Monitor&) = delete;
  Monitor& operator=(const Monitor&) = delete;
  /// Kills and reaps the tree.
  ~Monitor();

  /// Waits for the start, and passes on what it threw.
  pid_t program() const { return started_.get(); }

  void set_deadline(Clock::time_point deadline) { deadline_ = deadline; }
  void clear_deadline() { deadline_ = Clock::time_point::max(); }

  /// Ends Launch::stands_by.
  void put_to_work(const Limits& limits);
  Limits limits() const;

  /// Why this thread killed the tree, if it did.
  std::optional<Ending::Cause> verdict() const;

  /// Checks now, on the caller's thread, and not at the next tick.
  void enforce_limits(const ProcessTree& tree);

 private:
  void run(std::promise<pid_t> started);
  void start(std::optional<Spawned>& processes);
  void watch(const ProcessTree& tree, Jail& jail);
  std::optional<Ending::Cause> reason_to_end() const;
  void check(const ProcessTree& tree);
  void drain_output(const ProcessTree& tree);
  void condemn(const ProcessTree& tree, Ending::Cause cause);

  /// Guards the limits and `stands_by` in it.
  mutable std::mutex mutex_;
  Launch launch_;
  /// Copies of its descriptors, until the child has them.
  std::vector<Descriptor> descriptors_;
  OutputPipe& output_;
  Descriptor quit_;
  std::atomic<bool> quitting_ = false;
  std::atomic<Clock::time_point> deadline_ = Clock::time_point::max();
  /// `exited` stands for none.
  std::atomic<Ending::Cause> verdict_ = Ending::Cause::exited;
  std::shared_future<pid_t> started_;
  std::thread thread_;
};

}  // namespace kb
