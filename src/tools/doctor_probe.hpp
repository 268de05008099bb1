#pragma once

#include "judge/record.hpp"
#include "judge/settings.hpp"

namespace kb {

/// What evaluating the probe showed.
struct ProbeRun {
  RunRecord run;
  /// Why no case ran.
  std::string error;

  /// One that passed on the device and, in a timed run, was timed. Null if there is none.
  const CaseRecord* success_on(const std::string& device) const;
  /// All that went wrong. Empty if a card was only left without a case.
  std::string cause() const;
};

/// A task and a submission that copy a tensor, which takes no compiler and none of the vendor's
/// operators. They leave nothing in the user's cache or reports.
class DoctorsProbe {
 public:
  explicit DoctorsProbe(const Registries& registries);

  /// Evaluates one case for each card in `settings`, or one on the CPU.
  ProbeRun run(Settings settings) const;

  /// `settings` with the probe's files in place of the user's.
  Settings aimed(Settings settings) const;

 private:
  const Registries& registries_;
  TemporaryDirectory home_;
};

}  // namespace kb
