#include "process/sandbox.hpp"

#include <unistd.h>

#include <array>
#include <atomic>
#include <cstdlib>

#include "base/error.hpp"
#include "base/text.hpp"
#include "process/child.hpp"
#include "process/parenthood.hpp"

namespace kb {
namespace {

/// Runs an empty program inside. Gives the reason if that fails.
std::optional<std::string> obstacle_to(Sandbox mechanism) {
  if (!fs::exists(fmt::format("/proc/self/task/{}/children", getpid()))) {
    return "the kernel does not list a process's children (CONFIG_PROC_CHILDREN)";
  }
  try {
    const Parenthood parenthood;
    // Standing by, it is not ended by an interrupt, which is no fault of the mechanism.
    Child probe({.arguments = {"/bin/sh", "-c", ":"},
                 .confinement = {.mechanism = mechanism},
                 .stands_by = true});
    const Ending ending = probe.wait_for_end(Clock::now() + std::chrono::seconds(30));
    if (ending.cause == Ending::Cause::exited && ending.code == 0) return std::nullopt;
    return fmt::format("/bin/sh {}: {}", describe(ending), trim(probe.output()));
  } catch (const std::system_error& error) {
    return error.what();
  }
}

}  // namespace

std::string_view name_of(Sandbox sandbox) {
  switch (sandbox) {
    case Sandbox::off: return "off";
    case Sandbox::namespaces: return "namespaces";
    case Sandbox::landlock: return "landlock";
  }
  throw std::logic_error("unknown sandbox");
}

Sandbox pick_sandbox() {
  const char* variable = std::getenv("KERNEL_BENCH_SANDBOX");
  const std::string_view wanted = variable ? variable : "";
  std::string reasons;
  for (const Sandbox mechanism : {Sandbox::namespaces, Sandbox::landlock}) {
    if (!wanted.empty() && wanted != name_of(mechanism)) continue;
    // A long-lived process asks before each evaluation. The answer depends on the user alone.
    static std::array<std::atomic<int64_t>, 3> works_for{-1, -1, -1};
    std::atomic<int64_t>& user = works_for.at(static_cast<size_t>(mechanism));
    const std::optional<std::string> obstacle =
        user == geteuid() ? std::nullopt : obstacle_to(mechanism);
    if (!obstacle) {
      user = geteuid();
      return mechanism;
    }
    reasons += fmt::format("  {}: {}\n", name_of(mechanism), *obstacle);
  }
  if (reasons.empty()) {
    throw InputError(
        "KERNEL_BENCH_SANDBOX is '{}', but must be namespaces or landlock; "
        "to run without a sandbox, pass --sandbox off",
        wanted);
  }
  throw InputError(
      "cannot confine the submission on this machine:\n{}"
      "To run it with all your rights instead, pass --sandbox off",
      reasons);
}

}  // namespace kb
