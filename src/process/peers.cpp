#include "process/peers.hpp"

#include <fcntl.h>
#include <linux/netlink.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/stat.h>

#include <algorithm>

#include "base/error.hpp"

namespace kb {
namespace {

// Each takes one of our own descriptors.
constexpr size_t most_kept_sockets = 128;

// A full backlog must not hold up the thread that keeps the deadline.
constexpr timeval longest_connect{.tv_usec = 100'000};

[[noreturn]] void refuse_socket_call(int error) {
  throw std::system_error(error, std::generic_category());
}

sockaddr_in loopback(uint16_t port) { return {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}}; }

template <typename Address>
int bind_to(const Descriptor& socket, const Address& address) {
  return ::bind(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address);
}

/// Left to itself, the kernel would pick every interface.
uint16_t ensure_bound(const Descriptor& socket) {
  sockaddr_in address = loopback(0);
  socklen_t size = sizeof address;
  if ((bind_to(socket, address) != 0 && errno != EINVAL) ||
      getsockname(socket.get(), reinterpret_cast<sockaddr*>(&address), &size) != 0) {
    refuse_socket_call(errno);
  }
  if (address.sin_family != AF_INET) refuse_socket_call(EPERM);
  return ntohs(address.sin_port);
}

bool is_listening(const Descriptor& socket) {
  int listens = 0;
  socklen_t size = sizeof listens;
  return getsockopt(socket.get(), SOL_SOCKET, SO_ACCEPTCONN, &listens, &size) == 0 && listens != 0;
}

}  // namespace

std::span<const Descriptor> Peers::namespaces(
    const std::function<std::vector<Descriptor>()>& create) {
  const std::lock_guard lock(mutex_);
  if (namespaces_.empty()) namespaces_ = create();
  return namespaces_;
}

Descriptor Peers::open(int family, int type, int protocol) {
  const bool is_tcp = family == AF_INET &&
                      (type & ~(SOCK_NONBLOCK | SOCK_CLOEXEC)) == SOCK_STREAM &&
                      (protocol == 0 || protocol == IPPROTO_TCP);
  // Gloo and HCCL list the interfaces to find the loopback.
  if (!is_tcp && (family != AF_NETLINK || protocol != NETLINK_ROUTE)) refuse_socket_call(EPERM);
  Descriptor file(socket(family, type | SOCK_CLOEXEC, protocol), "");
  Descriptor copy(fcntl(file.get(), F_DUPFD_CLOEXEC, 0), "");
  struct stat status{};
  fstat(file.get(), &status);
  const std::lock_guard lock(mutex_);
  if (unused_.size() == most_kept_sockets) unused_.pop_front();
  unused_.push_back({status.st_ino, family, std::move(file)});
  return copy;
}

Peers::Socket Peers::take(ino_t socket) {
  const auto found = std::ranges::find(unused_, socket, &Socket::inode);
  if (found == unused_.end()) refuse_socket_call(EPERM);
  Socket taken = std::move(*found);
  unused_.erase(found);
  return taken;
}

void Peers::bind(ino_t socket, uint16_t port) {
  const std::lock_guard lock(mutex_);
  const Socket& taken = unused_.emplace_back(take(socket));
  // We may have the right to take a low port, but the caller has not.
  if (port != 0 && port < IPPORT_RESERVED) refuse_socket_call(EACCES);
  if ((taken.family == AF_NETLINK ? bind_to(taken.file, sockaddr_nl{AF_NETLINK})
                                  : bind_to(taken.file, loopback(port))) != 0) {
    refuse_socket_call(errno);
  }
}

void Peers::listen(ino_t socket, int backlog) {
  const std::lock_guard lock(mutex_);
  Socket taken = take(socket);
  if (listeners_.size() == most_kept_sockets) refuse_socket_call(ENOBUFS);
  const uint16_t port = ensure_bound(taken.file);
  if (::listen(taken.file.get(), backlog) != 0) refuse_socket_call(errno);
  listeners_[port] = std::move(taken.file);
}

void Peers::connect(ino_t socket, uint16_t port) {
  const std::lock_guard lock(mutex_);
  const auto listener = listeners_.find(port);
  if (listener == listeners_.end() || !is_listening(listener->second)) {
    refuse_socket_call(ECONNREFUSED);
  }
  const Socket taken = take(socket);
  ensure_bound(taken.file);
  const auto limit_wait = [&](timeval limit) {
    setsockopt(taken.file.get(), SOL_SOCKET, SO_SNDTIMEO, &limit, sizeof limit);
  };
  const sockaddr_in address = loopback(port);
  limit_wait(longest_connect);
  const bool connected =
      ::connect(taken.file.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
  const int error = errno;
  limit_wait({});
  if (!connected) refuse_socket_call(error);
}

}  // namespace kb
