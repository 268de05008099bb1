#pragma once

// Starts a program by forking a process that has done its slow start already. The fork becomes our
// child, and is confined like a spawned one before it returns to the program's own code.

#include <string>
#include <vector>

#include "process/child.hpp"
#include "process/jail.hpp"

namespace kb {

/// What a fork is to become.
struct ForkOrder {
  std::vector<std::string> arguments;
  std::vector<std::string> environment;
  fs::path directory;
  /// Become descriptors 0, 1 and so on.
  std::vector<int> descriptors;
  /// In the order to join them.
  std::vector<int> namespaces;
  Entrance entrance;
};

/// A fork that is confined, and waits for release(). It ends by itself if we end first.
struct HeldFork {
  Descriptor line;

  /// Throws std::system_error if it could not confine itself.
  void await_confinement() const;
  void release() const;
};

/// A trusted program that calls serve_forks(3). Every fork can read all of its memory, so it must
/// hold no secret; it gets only the variables that a sandbox passes on. Thread-safe.
class ForkServer {
 public:
  /// Does not wait for the start. Its forks may be confined by `mechanism`, or not at all.
  ForkServer(Launch launch, Sandbox mechanism);

  bool can_confine(Sandbox mechanism) const;
  bool is_alive() const;

  /// False if it has ended, or if `give_up` says so first.
  bool await_readiness(const std::function<bool()>& give_up) const;

  /// Sets `pid` to the new child. The caller must hold Parenthood. Throws std::system_error.
  HeldFork fork(const ForkOrder& order, pid_t& pid) const;

 private:
  Sandbox mechanism_;
  Descriptor requests_;
  /// Keep the read-only mount that the program runs from.
  Descriptor mounts_;
  Descriptor program_directory_;
  fs::path program_;
  TemporaryDirectory scratch_;
  std::optional<Child> child_;
};

/// Serves until the socket is closed, and then ends the process. Returns only in a fork, with the
/// arguments, an empty string and the "NAME=value" entries that it must go on with, each ended by
/// a null character.
std::string serve_forks(int socket);

}  // namespace kb
