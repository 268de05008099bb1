#include "process/pipes.hpp"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cstring>

#include "base/error.hpp"

namespace kb {
namespace {

constexpr size_t most_descriptors_sent = 64;

struct DescriptorMessage {
  iovec data;
  alignas(cmsghdr) std::array<char, CMSG_SPACE(most_descriptors_sent * sizeof(int))> control{};
  msghdr header{.msg_iov = &data,
                .msg_iovlen = 1,
                .msg_control = control.data(),
                .msg_controllen = control.size()};
};

}  // namespace

std::pair<Descriptor, Descriptor> open_pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw_errno("cannot create a pipe");
  return {Descriptor(ends[0], ""), Descriptor(ends[1], "")};
}

std::pair<Descriptor, Descriptor> open_socket_pair(int type) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, type | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw_errno("cannot create a socket pair");
  }
  return {Descriptor(ends[0], ""), Descriptor(ends[1], "")};
}

long send_descriptors(int socket, std::span<const int> descriptors,
                      std::span<const std::byte> data) {
  errno = E2BIG;
  if (descriptors.size() > most_descriptors_sent) return -1;
  DescriptorMessage message{{const_cast<std::byte*>(data.data()), data.size()}};
  message.header.msg_controllen = CMSG_SPACE(descriptors.size_bytes());
  cmsghdr* control = CMSG_FIRSTHDR(&message.header);
  control->cmsg_len = CMSG_LEN(descriptors.size_bytes());
  control->cmsg_level = SOL_SOCKET;
  control->cmsg_type = SCM_RIGHTS;
  std::memcpy(CMSG_DATA(control), descriptors.data(), descriptors.size_bytes());
  return sendmsg(socket, &message.header, MSG_NOSIGNAL);
}

long send_descriptor(int socket, int fd) {
  const std::byte any{};
  return send_descriptors(socket, {&fd, 1}, {&any, 1});
}

std::vector<int> receive_descriptors(int socket, std::span<std::byte> data, int flags) {
  DescriptorMessage message{{data.data(), data.size()}};
  if (TEMP_FAILURE_RETRY(recvmsg(socket, &message.header, flags | MSG_CMSG_CLOEXEC)) <= 0)
    return {};
  const cmsghdr* control = CMSG_FIRSTHDR(&message.header);
  // The kernel drops a descriptor that we have no room for.
  errno = EMFILE;
  if (!control || (message.header.msg_flags & MSG_CTRUNC)) return {};
  std::vector<int> descriptors((control->cmsg_len - CMSG_LEN(0)) / sizeof(int));
  std::memcpy(descriptors.data(), CMSG_DATA(control), descriptors.size() * sizeof(int));
  return descriptors;
}

Descriptor receive_descriptor(int socket) {
  std::byte any{};
  const std::vector<int> received = receive_descriptors(socket, {&any, 1}, MSG_DONTWAIT);
  return {received.empty() ? -1 : received.front(), "cannot receive a descriptor"};
}

}  // namespace kb
