#pragma once

#include "process/jail.hpp"

namespace kb {

/// Landlock for files, and seccomp with a Broker for the rest. Needs no privilege.
std::unique_ptr<Jail> make_landlock_jail(const Confinement& confinement);

}  // namespace kb
