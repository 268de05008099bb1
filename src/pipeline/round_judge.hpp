#pragma once

#include "judge/evaluation.hpp"
#include "pipeline/converter.hpp"
#include "pipeline/machine_gate.hpp"
#include "pipeline/round_result.hpp"

namespace kb {

/// The pipeline's way into evaluate(). Threads may share it; they are served one at a time.
class RoundJudge {
 public:
  RoundJudge(Settings settings, const Registries& registries, MachineGate& gate)
      : settings_(std::move(settings)), registries_(registries), gate_(gate) {}

  /// Throws what evaluate() throws, and GenerationError on an interrupt or a loss that judging
  /// again may make good.
  RunRecord evaluate_one(const Assignment& assignment, const fs::path& source) const;

  Json report_of(const RunRecord& run, const std::string& name) const;

  /// Judges the round's `submission/` unless it has `problems`, and writes the report, the feedback
  /// and the result.
  RoundResult judge_round(const Assignment& assignment, const fs::path& round,
                          std::vector<std::string> problems) const;

  /// Builds and runs `files` on one case, so that nothing is paid for on a machine that lacks the
  /// device or the toolchain. Throws InputError then.
  RunRecord try_machine(const Assignment& assignment, FileSet files) const;

 private:
  Settings settings_for(const Assignment& assignment, const fs::path& source) const;
  RunRecord evaluate_with(const Settings& settings) const;
  std::vector<std::string> interface_problems(const Assignment& assignment,
                                              const fs::path& source) const;

  Settings settings_;
  const Registries& registries_;
  MachineGate& gate_;
};

}  // namespace kb
