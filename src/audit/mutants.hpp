#pragma once

// The wrong kernels that an audit tries. A name means the same kernel in every case of a task.

#include <functional>
#include <string>
#include <vector>

#include "judge/verdict.hpp"

namespace kb {

/// A parameter or an output: one tensor, or the members of a list.
struct NamedTensors {
  std::string name;
  std::vector<size_t> positions;
};

/// What the mutants of one case are made from.
struct Specimen {
  TensorStack& stack;
  const Arguments& inputs;
  const Answer& honest;
  const std::vector<NamedTensors>& outputs;
  /// The golden, in the case's own precision.
  std::function<Answer(const Arguments&)> run;
  /// Other inputs for the same case.
  std::function<Arguments()> draw_again;
};

struct Mutant {
  std::string name;
  /// The mutant passes if any of these does. They are put on the stack. Throws the
  /// candidate's CaseError if it gives none. Null in a case where it is the golden.
  std::function<std::vector<Answer>()> answers;
  bool is_blatant = false;
};

/// The value that a kernel assumes in place of reading an attr, in tagged form.
struct FixedAttr {
  std::string name;
  Json value;
  /// No case gives it another value, so that the golden may well use it.
  bool is_never_varied = false;
};

/// Each attr's default, and the value that most cases give it.
std::vector<FixedAttr> attrs_to_fix(const TaskSpec& task, const std::vector<CaseSpec>& cases,
                                    const Golden& golden);

/// They refer to `specimen`.
std::vector<Mutant> mutants_of(const Specimen& specimen, const std::vector<FixedAttr>& fixed);

}  // namespace kb
