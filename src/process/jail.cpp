#include "process/jail.hpp"

#include "process/filter.hpp"
#include "process/landlock.hpp"
#include "process/namespaces.hpp"
#include "process/new_process.hpp"
#include "process/pipes.hpp"

namespace kb {

void Entrance::enter() {
  if (filter.empty()) return;
  // The inherited directory is one of the host's.
  must(chdir("/"), "enter", "/");
  const bool brokered = ruleset >= 0;
  if (brokered) enforce_landlock(ruleset, broker, names_threads);
  if (!brokered && names_threads) unprotect_own_threads();
  const int listener = install_filter(filter, brokered);
  if (brokered) must(send_descriptor(broker, listener), "reach the broker");
}

std::unique_ptr<Jail> make_jail(const Confinement& confinement, size_t shared_bytes) {
  switch (confinement.mechanism) {
    case Sandbox::off: return std::make_unique<Jail>();
    case Sandbox::namespaces: return make_namespace_jail(confinement, shared_bytes);
    case Sandbox::landlock: return make_landlock_jail(confinement);
  }
  throw std::logic_error("unknown sandbox");
}

}  // namespace kb
