#pragma once

#include <sys/types.h>

#include <array>
#include <span>

#include "base/files.hpp"

namespace kb {

/// One client's socket. A timeout for each read would let a client keep its thread for ever with a
/// byte now and then. So it has a stock of patience instead, which waiting uses up and bytes
/// refill.
class Peer {
 public:
  /// Waits end early once `stop_fd` is readable.
  Peer(Descriptor socket, int stop_fd, double patience_seconds);

  /// These two return as recv() and send() do, and fail once the patience is spent.
  ssize_t read(std::span<char> bytes);
  ssize_t write(std::span<const char> bytes);

  /// Reading fails after this many more bytes.
  void allow(size_t bytes) { allowed_ = bytes; }
  bool has_buffered() const { return !buffered_.empty(); }
  int socket() const { return socket_.get(); }

  /// Discards what is still coming. Closing on it would reset the connection, and a client that is
  /// busy sending would never see why it was refused.
  void say_goodbye();

 private:
  bool wait_for(short events);
  void earn(size_t bytes);

  Descriptor socket_;
  int stop_fd_;
  double full_patience_;
  double patience_;
  size_t allowed_ = 0;
  std::array<char, 1 << 16> buffer_{};
  std::span<char> buffered_;
};

}  // namespace kb
