#include "process/parenthood.hpp"

#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <mutex>
#include <optional>

#include "base/error.hpp"

namespace kb {
namespace {

struct HostSettings {
  std::mutex mutex;
  size_t holders = 0;
  /// A fork inherits the count, but adopts nobody.
  pid_t process = 0;
  int adopted_orphans = 0;
  /// Set if the host had the kernel discard its children's status.
  std::optional<struct sigaction> on_child;
} host_settings;

}  // namespace

Parenthood::Parenthood() {
  const std::lock_guard lock(host_settings.mutex);
  if (std::exchange(host_settings.process, getpid()) != getpid()) host_settings.holders = 0;
  if (host_settings.holders == 0) {
    if (prctl(PR_GET_CHILD_SUBREAPER, &host_settings.adopted_orphans) != 0 ||
        prctl(PR_SET_CHILD_SUBREAPER, 1) != 0) {
      throw_errno("cannot adopt orphans");
    }
    struct sigaction action{};
    sigaction(SIGCHLD, nullptr, &action);
    if (action.sa_handler == SIG_IGN || (action.sa_flags & SA_NOCLDWAIT)) {
      host_settings.on_child = action;
      if (action.sa_handler == SIG_IGN) action.sa_handler = SIG_DFL;
      action.sa_flags &= ~SA_NOCLDWAIT;
      sigaction(SIGCHLD, &action, nullptr);
    }
  }
  ++host_settings.holders;
}

Parenthood::~Parenthood() {
  const std::lock_guard lock(host_settings.mutex);
  if (--host_settings.holders > 0) return;
  prctl(PR_SET_CHILD_SUBREAPER, host_settings.adopted_orphans);
  if (const auto action = std::exchange(host_settings.on_child, {})) {
    sigaction(SIGCHLD, &*action, nullptr);
  }
}

}  // namespace kb
