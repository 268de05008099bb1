#pragma once

#include <linux/filter.h>
#include <sys/types.h>

#include <memory>

#include "process/sandbox.hpp"

namespace kb {

/// How a process that is in its namespaces already gives up its rights. Plain data, so that a fork
/// of another process can do exactly what a spawned one does.
struct Entrance {
  /// Empty where nothing is confined.
  std::vector<sock_filter> filter;
  /// Under Landlock: its rules, and the socket that leads to the Broker.
  int ruleset = -1;
  int broker = -1;
  /// Whether it may write below /proc/self/task.
  bool names_threads = false;

  /// For a new process.
  void enter();
};

/// One mechanism's way to confine one child. This base class confines nothing.
///
/// Everything is planned in the constructor, for the sake of the steps that run in a new process.
class Jail {
 public:
  Jail() = default;
  Jail(const Jail&) = delete;
  Jail& operator=(const Jail&) = delete;
  virtual ~Jail() = default;

  /// The CLONE_NEW* flags, other than CLONE_NEWPID, which any of them implies.
  virtual int namespaces() const { return 0; }
  /// Those that exist already, in the order to join them. The others are created inside these.
  virtual std::span<const Descriptor> shared_namespaces() const { return {}; }
  /// In a new process, the init of those namespaces.
  virtual void set_up_namespaces() {}
  virtual Entrance entrance() const { return {}; }

  /// Here, once the child has entered.
  virtual void started(pid_t /*child*/) {}
  /// A descriptor that polls as readable when serve() has work to do, or -1.
  virtual int requests() const { return -1; }
  virtual void serve() {}
  /// A directory that must be removed even if this process is killed, or nothing.
  virtual fs::path leftover() const { return {}; }
};

std::unique_ptr<Jail> make_jail(const Confinement& confinement, size_t shared_bytes);

}  // namespace kb
