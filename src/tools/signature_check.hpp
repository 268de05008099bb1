#pragma once

#include "judge/plan.hpp"
#include "judge/reference.hpp"
#include "tools/findings.hpp"

namespace kb {

/// A task, and the workers that know its golden and its operator.
struct SignatureSides {
  const PlannedTask& planned;
  const BenchConfig& bench;
  /// Has been switched to the task.
  Reference& reference;
  /// Gives the worker that has imported or read the operator, which is to be called with these
  /// keywords.
  std::function<Worker&(const Json& keywords)> load;
};

/// Compares the arguments of each case with what the target takes. Throws CaseError.
void check_signature(const SignatureSides& sides, Findings& findings);

}  // namespace kb
