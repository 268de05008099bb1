#include "service/peer.hpp"

#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <cmath>

#include "base/phases.hpp"

namespace kb {
namespace {

constexpr double slowest_bytes_per_second = 8 << 10;

}  // namespace

Peer::Peer(Descriptor socket, int stop_fd, double patience_seconds)
    : socket_(std::move(socket)),
      stop_fd_(stop_fd),
      full_patience_(patience_seconds),
      patience_(patience_seconds) {}

bool Peer::wait_for(short events) {
  while (patience_ > 0) {
    std::array<pollfd, 2> watched{{{socket(), events, 0}, {stop_fd_, POLLIN, 0}}};
    const Stopwatch watch;
    poll(watched.data(), watched.size(), static_cast<int>(std::ceil(patience_ * 1e3)));
    patience_ -= watch.seconds();
    if (watched[0].revents != 0) return true;
    if (watched[1].revents != 0) return false;
  }
  return false;
}

void Peer::earn(size_t bytes) {
  patience_ =
      std::min(full_patience_, patience_ + static_cast<double>(bytes) / slowest_bytes_per_second);
}

ssize_t Peer::read(std::span<char> bytes) {
  if (allowed_ == 0) return -1;
  if (buffered_.empty()) {
    if (!wait_for(POLLIN)) return -1;
    const ssize_t count = recv(socket(), buffer_.data(), buffer_.size(), MSG_DONTWAIT);
    if (count <= 0) return count;
    buffered_ = std::span(buffer_).first(static_cast<size_t>(count));
    earn(buffered_.size());
  }
  const size_t count = std::min({bytes.size(), buffered_.size(), allowed_});
  std::ranges::copy(buffered_.first(count), bytes.begin());
  buffered_ = buffered_.subspan(count);
  allowed_ -= count;
  return static_cast<ssize_t>(count);
}

ssize_t Peer::write(std::span<const char> bytes) {
  for (std::span rest = bytes; !rest.empty();) {
    const ssize_t count = send(socket(), rest.data(), rest.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (count < 0) {
      if (errno != EAGAIN || !wait_for(POLLOUT)) return -1;
      continue;
    }
    rest = rest.subspan(static_cast<size_t>(count));
    earn(static_cast<size_t>(count));
  }
  return std::ssize(bytes);
}

void Peer::say_goodbye() {
  shutdown(socket(), SHUT_WR);
  const Stopwatch watch;
  while (watch.seconds() < full_patience_ && wait_for(POLLIN) &&
         recv(socket(), buffer_.data(), buffer_.size(), MSG_DONTWAIT) > 0) {
  }
}

}  // namespace kb
