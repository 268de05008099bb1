#pragma once

#include <string>
#include <string_view>

#include "base/failure.hpp"
#include "process/deadline.hpp"

namespace kb {

/// Runs a submission's script to its end, and adds its output to `log`. No descendant is left to
/// change what it wrote. Throws CaseError, which begins with `name`, unless it succeeds.
inline void run_script(std::string_view name, const Launch& launch, double seconds,
                       std::string& log) {
  Child child(launch);
  const Ending ending = child.wait_for_end(after_seconds(seconds));
  log += child.output();
  if (ending.cause == Ending::Cause::exited && ending.code == 0) return;
  throw CaseError(ending.cause == Ending::Cause::interrupted ? Fault::harness : Fault::candidate,
                  "{} {}", name, describe(ending));
}

}  // namespace kb
