#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "process/child.hpp"
#include "process/jail.hpp"

namespace kb {

class Command;

/// Two children of this process: the program, and a keeper that ends the program's whole tree if
/// this process dies. The keeper is a shell that waits for its input to close, since a fork of
/// ours would hold on to our memory. In a PID namespace it is the init.
class Spawned {
 public:
  /// Forks the program from `parent`, unless that is null. The calling thread must block all
  /// signals, and the program is killed if that thread ends.
  Spawned(const Launch& launch, int output, const ForkServer* parent);
  Spawned(const Spawned&) = delete;
  Spawned& operator=(const Spawned&) = delete;
  /// Kills and reaps them all.
  ~Spawned() { end_all(); }

  pid_t program() const { return program_; }
  Jail& jail() const { return *jail_; }

 private:
  void start(const Launch& launch, int output, const ForkServer* parent);
  void start_in_namespaces(const std::function<void()>& become_program);
  void start_keeper_on_host();
  Command keeper_command(std::vector<std::string> script);
  void end_all() noexcept;
  void end_group();
  void end_strays(std::vector<pid_t> known) const;

  std::unique_ptr<Jail> jail_;
  pid_t program_ = 0;
  pid_t keeper_ = 0;
  Descriptor lifeline_;
  /// An environment entry that marks the descendants of a program without a sandbox.
  std::string mark_;
};

}  // namespace kb
