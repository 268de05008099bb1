#pragma once

#include <utility>

#include "base/files.hpp"

// All of these descriptors close on exec.

namespace kb {

/// The end to read, then the end to write.
std::pair<Descriptor, Descriptor> open_pipe();

std::pair<Descriptor, Descriptor> open_socket_pair();

/// Safe before exec. Negative on failure.
long send_descriptor(int socket, int fd);

/// Takes one that has been sent already.
Descriptor receive_descriptor(int socket);

}  // namespace kb
