#pragma once

#include "process/jail.hpp"

namespace kb {

/// Landlock for files, and seccomp with a Broker for the rest. Needs no privilege.
std::unique_ptr<Jail> make_landlock_jail(const Confinement& confinement);

/// For a new process: Entrance's part under Landlock.
void enforce_landlock(int ruleset, int broker, bool names_threads);

}  // namespace kb
