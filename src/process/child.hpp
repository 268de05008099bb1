#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "process/sandbox.hpp"

namespace kb {

using Clock = std::chrono::steady_clock;

/// For a process and its descendants together. Zero is no limit.
struct Limits {
  size_t memory_bytes = 0;
  size_t processes = 0;
  size_t output_bytes = 0;
};

class ForkServer;

struct Launch {
  /// The first is a path.
  std::vector<std::string> arguments;
  /// Set on top of the inherited environment, of which a sandbox passes on only a safe part.
  std::map<std::string, std::string> environment;
  fs::path directory;
  /// Become descriptors 3, 4 and so on. Standard input is empty, and no other is inherited.
  std::vector<int> descriptors;
  Confinement confinement;
  Limits limits;
  /// Forks the program from this one if it can, to the same effect but sooner.
  std::shared_ptr<const ForkServer> parent;
  /// The file to run, if it is not the first argument.
  fs::path program;
  /// Started ahead of any run, so an interrupt does not end it.
  bool stands_by = false;
  /// Asked on another thread, now and then. True ends the child as an interrupt does.
  std::function<bool()> is_abandoned;
};

struct Ending {
  enum class Cause {
    exited,
    signalled,
    timed_out,
    out_of_memory,
    too_many_processes,
    too_much_output,
    interrupted,
  };

  Cause cause = Cause::exited;
  /// The exit status or the signal.
  int code = 0;
};

/// Completes "the process ...", as in "was killed by SIGSEGV" or "exited with status 0".
std::string describe(const Ending& ending);

/// A process with all its descendants. None of them outlives this object or this process.
/// Any thread may use it, one at a time. Other children of this process are left alone.
class Child {
 public:
  /// Returns without waiting for the program to get going. Throws std::system_error, except that
  /// a child with a `parent` ends with status 127 and has the reason as its output.
  explicit Child(const Launch& launch);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  /// Zero once a wait has found its end.
  pid_t pid();

  /// For one that stands by. False if it has ended meanwhile.
  bool put_to_work(const Limits& limits);

  /// Waits for the end, killing the process at the deadline.
  Ending wait_for_end(Clock::time_point deadline);

  /// Waits until the process has stopped itself with SIGSTOP, and stops its descendants. Gives the
  /// earliest time at which all of their threads were known to be stopped, or nothing if the
  /// process ended or was killed at the deadline; wait_for_end() then says why, at once.
  std::optional<Clock::time_point> wait_for_stop(Clock::time_point deadline);

  /// Lets a stopped process and its descendants go on. Gives the time just before any could run,
  /// or nothing, leaving them as they are, if one has woken itself. A process that was killed while
  /// it was stopped counts as resumed, so that wait_for_stop() finds its end.
  std::optional<Clock::time_point> resume();

  /// Moves the calling thread off the core on which the process will wake, if there is another.
  /// Resuming a process on our own core is some 25 us quicker, so timings must all be of one kind.
  void leave_its_core() const;

  /// Whether nothing has run since wait_for_stop(). A timer that sends SIGCONT would wake it.
  bool stayed_stopped();

  /// Copies from the process's memory. False if the range is not readable there. Thread-safe.
  bool read_memory(uint64_t address, std::span<std::byte> destination) const;

  /// Whether any part of the range is a mapping of the file that our descriptor `fd` refers to.
  bool maps_file(uint64_t address, size_t size, int fd) const;

  /// Standard output and error so far, together. Of a long one, the start and the end are kept,
  /// about 1 MiB in all.
  std::string output() const;

  /// Forgets the output so far, and counts it no longer against the limit.
  void clear_output();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace kb
