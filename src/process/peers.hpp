#pragma once

#include <sys/types.h>

#include <deque>
#include <map>
#include <mutex>
#include <vector>

#include "base/files.hpp"

namespace kb {

/// A loopback network for the confined children that are given the same object, on which they
/// reach each other and nothing else. Thread-safe.
class Peers {
 public:
  /// Under namespaces: those that they share, which the first caller creates.
  std::span<const Descriptor> namespaces(const std::function<std::vector<Descriptor>()>& create);

  // Under Landlock they are on the host's loopback. Their Brokers create their sockets, and make
  // these calls on the copies that are kept here. A socket is known by its inode. All throw
  // std::system_error.

  /// Gives a descriptor to hand over.
  Descriptor open(int family, int type, int protocol);
  void bind(ino_t socket, uint16_t port);
  void listen(ino_t socket, int backlog);
  void connect(ino_t socket, uint16_t port);

 private:
  struct Socket {
    ino_t inode;
    int family;
    Descriptor file;
  };

  Socket take(ino_t socket);

  std::mutex mutex_;
  std::vector<Descriptor> namespaces_;
  /// Neither listening nor connected, the oldest first.
  std::deque<Socket> unused_;
  /// By port. Kept open, so that no other program can take the port over.
  std::map<uint16_t, Descriptor> listeners_;
};

}  // namespace kb
