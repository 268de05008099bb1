#pragma once

#include <sys/types.h>

#include <memory>

#include "process/sandbox.hpp"

namespace kb {

/// One mechanism's way to confine one child. This base class confines nothing.
///
/// Everything is planned in the constructor. The hooks marked "before exec" run in a new process
/// that still borrows our memory, so they only make system calls, and report through must().
class Jail {
 public:
  Jail() = default;
  Jail(const Jail&) = delete;
  Jail& operator=(const Jail&) = delete;
  virtual ~Jail() = default;

  /// The CLONE_NEW* flags, other than CLONE_NEWPID, which any of them implies.
  virtual int namespaces() const { return 0; }
  /// Before exec, in the init of those namespaces.
  virtual void set_up_namespaces() {}
  /// Before exec, in the child.
  virtual void enter() {}

  /// Here, once the child has started.
  virtual void started(pid_t /*child*/) {}
  /// A descriptor that polls as readable when serve() has work to do, or -1.
  virtual int requests() const { return -1; }
  virtual void serve() {}
  /// A directory that must be removed even if this process is killed, or nothing.
  virtual fs::path leftover() const { return {}; }
};

/// For use before exec. If `result` is negative, ends the new process, and has spawn() throw
/// "cannot <action> <subject>" with errno.
long must(long result, const char* action, const char* subject = "");

/// For use before exec.
void must_write(const char* path, std::string_view text);

}  // namespace kb
