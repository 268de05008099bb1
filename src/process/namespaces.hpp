#pragma once

#include "process/jail.hpp"

namespace kb {

/// A new root that holds only the open paths, in private mount, PID, network and IPC namespaces.
std::unique_ptr<Jail> make_namespace_jail(const Confinement& confinement, size_t shared_bytes);

/// For a new process: Entrance::names_threads under namespaces.
void unprotect_own_threads();

}  // namespace kb
