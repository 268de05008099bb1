#include "cluster/link.hpp"

#include <sys/socket.h>

#include <array>
#include <cstring>
#include <vector>

namespace kb {
namespace {

constexpr size_t most_parts_at_once = 64;

struct MessageLengths {
  uint64_t head = 0;
  uint64_t payload = 0;
};

void wait_for_socket(int socket, short event) {
  pollfd wanted{socket, event};
  poll(&wanted, 1, -1);
}

}  // namespace

PackedMessage::PackedMessage(const Json& head, SharedBytes bytes) : payload(std::move(bytes)) {
  std::string encoded;
  Json::to_cbor(head, encoded);
  const MessageLengths lengths{encoded.size(), payload->size()};
  encoded.insert(0, reinterpret_cast<const char*>(&lengths), sizeof lengths);
  front = std::make_shared<const std::string>(std::move(encoded));
}

std::optional<LinkMessage> NodeLink::take() {
  MessageLengths lengths;
  if (inbox_.size() < sizeof lengths) return std::nullopt;
  std::memcpy(&lengths, inbox_.data(), sizeof lengths);
  const std::string_view rest = std::string_view(inbox_).substr(sizeof lengths);
  if (rest.size() < lengths.head || rest.size() - lengths.head < lengths.payload) {
    return std::nullopt;
  }
  LinkMessage message{Json::from_cbor(rest.substr(0, lengths.head)),
                      std::string(rest.substr(lengths.head, lengths.payload))};
  inbox_ = std::string(rest.substr(lengths.head + lengths.payload));
  return message;
}

pollfd NodeLink::interest() const {
  return {is_closed_ ? -1 : socket_.get(),
          static_cast<short>(outbox_.empty() ? POLLIN : POLLIN | POLLOUT)};
}

void NodeLink::write_some() {
  while (!outbox_.empty()) {
    // In one call, or Ray would carry each part on its own.
    std::vector<iovec> parts;
    size_t skipped = sent_bytes_;
    for (const SharedBytes& bytes : outbox_) {
      if (parts.size() == most_parts_at_once) break;
      parts.push_back({const_cast<char*>(bytes->data()) + skipped, bytes->size() - skipped});
      skipped = 0;
    }
    msghdr message{};
    message.msg_iov = parts.data();
    message.msg_iovlen = parts.size();
    const ssize_t count = sendmsg(socket_.get(), &message, MSG_DONTWAIT | MSG_NOSIGNAL);
    if (count < 0 && errno == EAGAIN) return;
    // Any other failure means that the other end has gone, which reading finds out.
    sent_bytes_ += count < 0 ? parts.front().iov_len : static_cast<size_t>(count);
    while (!outbox_.empty() && sent_bytes_ >= outbox_.front()->size()) {
      sent_bytes_ -= outbox_.front()->size();
      outbox_.pop_front();
    }
  }
}

bool NodeLink::read_some() {
  std::array<char, 64 << 10> block;
  const ssize_t count = recv(socket_.get(), block.data(), block.size(), MSG_DONTWAIT);
  if (count > 0) {
    inbox_.append(block.data(), static_cast<size_t>(count));
  } else if (count == 0 || errno != EAGAIN) {
    is_closed_ = true;
  }
  return count > 0;
}

void NodeLink::flush() {
  for (write_some(); !outbox_.empty(); write_some()) wait_for_socket(socket_.get(), POLLOUT);
}

std::optional<LinkMessage> NodeLink::receive() {
  for (;;) {
    if (std::optional<LinkMessage> message = take()) return message;
    if (is_closed_) return std::nullopt;
    wait_for_socket(socket_.get(), POLLIN);
    read_some();
  }
}

void NodeLink::hang_up() { shutdown(socket_.get(), SHUT_RD); }

}  // namespace kb
