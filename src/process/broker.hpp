#pragma once

#include <sys/types.h>

#include "process/paths.hpp"

namespace kb {

/// Answers the system calls that Landlock does not cover and a filter cannot judge: those aimed at
/// another process, those that change a file's mode, times or name, and those on /dev/shm, which it
/// redirects to a private directory. With `peers`, it also answers those on sockets.
///
/// The caller can change its memory after we have read it. So a call is let through only if the
/// decision rests on its registers or if Landlock checks it afterwards; we make the others for it.
class Broker {
 public:
  Broker(Descriptor listener, pid_t group, const PathPolicy& policy, const fs::path& shared_memory,
         Peers* peers);

  int requests() const { return listener_.get(); }
  /// Answers one call.
  void serve() const;

 private:
  class Call;

  Descriptor listener_;
  pid_t group_;
  const PathPolicy& policy_;
  fs::path shared_memory_;
  Peers* peers_;
};

}  // namespace kb
