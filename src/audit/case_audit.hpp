#pragma once

#include "audit/audit.hpp"
#include "audit/mutants.hpp"

namespace kb {

/// One case, with its truth and the golden's own answer. What it finds goes into the audit. All
/// methods throw CaseError if the task loses the case.
class CaseAudit {
 public:
  CaseAudit(Workbench& workbench, Reference& reference, const Checker& checker,
            const TaskSpec& task, const CaseSpec& spec, TaskAudit& audit);

  /// Whether the golden gives the same again, with the global generators in another state.
  bool check_repeatable();

  /// Whether the golden passes as a candidate. Also holds its outputs against the proto's.
  bool check_golden();

  void try_mutants(const std::vector<FixedAttr>& fixed, bool every_case);

 private:
  Answer watch_golden();
  Answer run_golden(const Arguments& arguments, uint64_t seed);
  void examine(const Answer& answer, const TaskSpec& task);
  bool passes(const Answer& answer, const TaskSpec& task);
  bool survives(const Mutant& mutant, MutantRecord& record);
  void check_declared_outputs();

  Workbench& workbench_;
  Reference& reference_;
  const Checker& checker_;
  const TaskSpec& task_;
  const CaseSpec& spec_;
  TaskAudit& audit_;
  TensorStack::Frame frame_;
  CaseInputs inputs_;
  KnownInputs known_;
  Expected expected_;
  Answer honest_;
  std::vector<NamedTensors> outputs_;
};

}  // namespace kb
