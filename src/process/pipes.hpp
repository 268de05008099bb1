#pragma once

#include <sys/socket.h>

#include <utility>
#include <vector>

#include "base/files.hpp"

// All of these descriptors close on exec.

namespace kb {

/// The end to read, then the end to write.
std::pair<Descriptor, Descriptor> open_pipe();

std::pair<Descriptor, Descriptor> open_socket_pair(int type = SOCK_STREAM);

/// Safe before exec. Negative on failure.
long send_descriptors(int socket, std::span<const int> descriptors,
                      std::span<const std::byte> data);
long send_descriptor(int socket, int fd);

/// Empty on failure and at the end of the stream.
std::vector<int> receive_descriptors(int socket, std::span<std::byte> data, int flags);

/// Takes one that has been sent already.
Descriptor receive_descriptor(int socket);

}  // namespace kb
