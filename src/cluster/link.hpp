#pragma once

// Messages between the driver and a node's judge, over a socket whose bytes Ray carries.
//
// A message is two lengths of 8 bytes, a head in CBOR with a "type", and a payload of raw bytes.
// "want" and "next" have a "ticket", which their answer repeats.
//
//   From the judge   Means                                      The driver sends
//   hello            its version                                each "file", then the "job"
//   began            what kind of node it is
//   want             it needs a build or an anchor              the entry, or that it must make it
//   made, unmade     it has made that entry, or could not
//   log              what build.sh printed
//   planned          the cases, and those that it has cached
//   next             it can take a case                         an id, or none
//   finished         a case's record
//   note             a line of progress
//   ended, failed    the evaluation has returned, or thrown

#include <poll.h>

#include <deque>
#include <memory>
#include <optional>
#include <string>

#include "base/files.hpp"
#include "base/json.hpp"

namespace kb {

/// Both ends must have the same. Its number changes with any change to the messages.
inline constexpr const char* link_version = KERNEL_BENCH_VERSION " (protocol 1)";

struct LinkMessage {
  Json head;
  std::string payload;
};

/// Held once, however many nodes it goes to.
using SharedBytes = std::shared_ptr<const std::string>;

struct PackedMessage {
  explicit PackedMessage(const Json& head, std::string payload = {})
      : PackedMessage(head, std::make_shared<const std::string>(std::move(payload))) {}
  PackedMessage(const Json& head, SharedBytes bytes);

  /// The lengths and the head.
  SharedBytes front;
  SharedBytes payload;
};

/// One thread may send while another receives.
class NodeLink {
 public:
  explicit NodeLink(Descriptor socket) : socket_(std::move(socket)) {}

  /// Only queues it.
  void send(const PackedMessage& message) {
    outbox_.insert(outbox_.end(), {message.front, message.payload});
  }
  /// A message that has arrived whole.
  std::optional<LinkMessage> take();

  // For one thread with many links. None of these waits.
  pollfd interest() const;
  void write_some();
  /// Whether anything came.
  bool read_some();

  // For one link.
  void flush();
  /// Nothing once the other end has closed.
  std::optional<LinkMessage> receive();
  /// Ends a receive() on another thread.
  void hang_up();

 private:
  Descriptor socket_;
  std::deque<SharedBytes> outbox_;
  /// Of the first in the outbox.
  size_t sent_bytes_ = 0;
  std::string inbox_;
  bool is_closed_ = false;
};

}  // namespace kb
