#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "process/child.hpp"
#include "process/jail.hpp"

namespace kb {

/// Two children of this process: the program, and a keeper that ends the program's whole tree if
/// this process dies. The keeper is a shell that waits for its input to close, since a fork of
/// ours would hold on to our memory. In a PID namespace it is the init.
class Spawned {
 public:
  /// The calling thread must block all signals, and the program is killed if that thread ends.
  Spawned(const Launch& launch, Jail& jail, int output);
  Spawned(const Spawned&) = delete;
  Spawned& operator=(const Spawned&) = delete;
  /// Kills and reaps them all.
  ~Spawned() { end_all(); }

  pid_t program() const { return program_; }

 private:
  void start(const Launch& launch, Jail& jail, int output);
  void end_all() noexcept;
  void end_group();
  void end_strays(std::vector<pid_t> known) const;

  pid_t program_ = 0;
  pid_t keeper_ = 0;
  Descriptor lifeline_;
  /// An environment entry that marks the descendants of a program without a sandbox.
  std::string mark_;
};

}  // namespace kb
