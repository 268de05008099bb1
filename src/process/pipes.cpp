#include "process/pipes.hpp"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cstring>

#include "base/error.hpp"

namespace kb {
namespace {

/// A message of one byte, with room for a descriptor.
struct DescriptorMessage {
  char byte = 0;
  iovec data{&byte, 1};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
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

std::pair<Descriptor, Descriptor> open_socket_pair() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw_errno("cannot create a socket pair");
  }
  return {Descriptor(ends[0], ""), Descriptor(ends[1], "")};
}

long send_descriptor(int socket, int fd) {
  DescriptorMessage message;
  cmsghdr* control = CMSG_FIRSTHDR(&message.header);
  control->cmsg_len = CMSG_LEN(sizeof fd);
  control->cmsg_level = SOL_SOCKET;
  control->cmsg_type = SCM_RIGHTS;
  std::memcpy(CMSG_DATA(control), &fd, sizeof fd);
  return sendmsg(socket, &message.header, MSG_NOSIGNAL);
}

Descriptor receive_descriptor(int socket) {
  DescriptorMessage message;
  int fd = -1;
  if (recvmsg(socket, &message.header, MSG_DONTWAIT | MSG_CMSG_CLOEXEC) > 0) {
    const cmsghdr* control = CMSG_FIRSTHDR(&message.header);
    if (control) std::memcpy(&fd, CMSG_DATA(control), sizeof fd);
    // The kernel drops a descriptor that we have no room for.
    errno = EMFILE;
  }
  return {fd, "cannot receive a descriptor"};
}

}  // namespace kb
