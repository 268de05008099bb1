#pragma once

#include <mutex>
#include <shared_mutex>

namespace kb {

/// Lets one evaluation have the machine to itself, or any number of generators share it. A waiting
/// evaluation keeps new generators out.
///
/// Those that are at work are waited for and not suspended, which would break their connections and
/// make their time limit depend on the others.
class MachineGate {
 public:
  std::shared_lock<std::shared_mutex> share() {
    const std::lock_guard turn(turnstile_);
    return std::shared_lock(machine_);
  }

  std::unique_lock<std::shared_mutex> take() {
    const std::lock_guard turn(turnstile_);
    return std::unique_lock(machine_);
  }

 private:
  std::mutex turnstile_;
  std::shared_mutex machine_;
};

}  // namespace kb
