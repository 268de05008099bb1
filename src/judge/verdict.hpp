#pragma once

#include <vector>

#include "judge/expected.hpp"
#include "judge/record.hpp"

namespace kb {

bool accepts_dtype(DType actual, DType native, const OutputSpec& spec);

/// A function that returns one list may have more items than its proto has outputs.
OutputSpec output_spec(const TaskSpec& task, size_t position);

/// What a call of the candidate left behind when the clock stopped.
struct Answer {
  CallReply reply;
  /// Absent if the outputs are far larger than any right ones.
  std::optional<Outputs> outputs;
  bool aliases_inputs = false;
};

/// Copies the outputs of the worker's last call onto the stack. A right answer has about
/// `expected_elements`.
Answer take_answer(Worker& worker, CallReply reply, size_t expected_elements, TensorStack& stack);

/// Judges an answer to known inputs: first its count, shapes and dtypes, then its values, then
/// its indices.
class Examiner {
 public:
  Examiner(Workbench& workbench, const Checker& checker, const TaskSpec& task, const CaseSpec& spec,
           const Arguments& inputs, Expected& expected);

  /// Fills `records` once values are compared. Throws CaseError unless the answer is right.
  void examine(const Answer& answer, std::vector<OutputRecord>& records);

 private:
  /// An output of the candidate, with its place in the truth.
  struct Pair {
    size_t index;
    std::string name;
    OutputSpec spec;
    size_t actual;
    size_t truth;
  };

  std::vector<Pair> pair_up(const Json& value);
  void check_layout(const Pair& pair, DType dtype, const Shape& shape);
  std::vector<OutputRecord> compare(const std::vector<Pair>& pairs, const Outputs& outputs);
  std::vector<OutputRecord> compare_by_script(const std::vector<Pair>& pairs,
                                              const Expected::Counterparts& actual,
                                              const Expected::Counterparts& truth,
                                              const std::map<std::string, double>& thresholds);
  void validate(const std::vector<Pair>& pairs, const Outputs& outputs,
                std::vector<OutputRecord>& records);

  Workbench& workbench_;
  const Checker& checker_;
  const TaskSpec& task_;
  const CaseSpec& spec_;
  const Arguments& inputs_;
  Expected& expected_;
};

}  // namespace kb
