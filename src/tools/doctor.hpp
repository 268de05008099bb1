#pragma once

#include <functional>
#include <string>

#include "judge/settings.hpp"

namespace kb {

struct Diagnosis {
  enum class Level {
    ok,
    /// Some submissions or tasks will suffer.
    warning,
    /// Evaluations on the chosen device will.
    problem,
  };

  Level level = Level::ok;
  /// As in "torch_npu" or "npu:3".
  std::string subject;
  std::string finding;
  /// Empty where all is well.
  std::string fix;
};

using TellDiagnosis = std::function<void(const Diagnosis&)>;

/// Checks the software, the sandbox and each device that `settings` selects, and tells each result
/// as soon as it is known. Throws InputError only for a --device-id that does not exist.
void diagnose_machine(Settings settings, const Registries& registries, const TellDiagnosis& tell);

}  // namespace kb
