#pragma once

#include <map>
#include <optional>
#include <vector>

#include "judge/case_inputs.hpp"
#include "judge/golden_result.hpp"

namespace kb {

/// What the golden gives for one set of inputs, after `get_output`. Results are put on the stack,
/// and come from the cache where they can.
///
/// A truth that the candidate matched bit for bit, as any right gather or transpose does, is cached
/// as a checksum. It is computed again only for a candidate that differs.
class Expected {
 public:
  /// Gets the truth at once, so that a broken task is found before the candidate is blamed.
  /// `cacheable` is false for inputs that no other run is likely to use.
  Expected(Workbench& workbench, Reference& reference, const TaskSpec& task, const CaseSpec& spec,
           const KnownInputs& inputs, bool cacheable);

  /// The truth's structure and shapes. Its values may be absent.
  const Outputs& layout() const { return truth_.outputs; }

  /// The native golden's, by tensor. They come from a run on meta tensors, if that works.
  const std::vector<DType>& dtypes() const { return truth_.native_dtypes; }

  /// Tensors of a candidate, by the position of their counterparts in the truth.
  using Counterparts = std::map<size_t, TensorView>;

  /// The truth for each of these, with floats rounded to its dtype.
  Counterparts truth_for(const Counterparts& actual);

  /// The golden's result in the case's own precision, computed at the first use.
  const Outputs& native();

  /// Whether the golden itself returns (a view of) an input.
  bool works_in_place();

  /// Whether the truth is so featureless that it may well be the same for all inputs.
  /// Never for a model, whose inputs have no ranges that could be replaced.
  bool is_uniform() const { return truth_.is_uniform && !golden_.is_model; }

  /// The elements of the golden's own result, before `get_output`.
  size_t raw_elements() const { return truth_.raw_elements; }

  /// For a later user of the same inputs, where no candidate's outputs will come.
  void cache_truth();

  /// Passes a candidate's outputs through `get_output`, if the task has one.
  Outputs post_process(const Outputs& raw);

  /// What `validate_outputs` returns for a candidate's tensors, keyed by their place in the truth.
  Outputs validate(const std::map<size_t, TensorView>& actual);

  /// The verdict of a checker with a script, on all outputs together.
  OutputResult ask_checker(const Json& script, const std::map<std::string, double>& thresholds,
                           const Counterparts& actual, const Counterparts& truth);

 private:
  void admit(const std::vector<TensorView>& outputs) const;
  GoldenResult find_truth();
  const GoldenResult& native_result();
  GoldenResult compute_truth(const std::vector<DType>& dtypes);
  GoldenResult compute(Function function, Precision precision, const std::vector<DType>& dtypes);
  Arguments hook_arguments(const Outputs& raw) const;
  Returned call_get_output(const Outputs& raw);
  Digest key_of(std::string_view result) const;

  Workbench& workbench_;
  Reference& reference_;
  const TaskSpec& task_;
  const CaseSpec& spec_;
  const KnownInputs& inputs_;
  Golden golden_;
  bool cacheable_;
  /// No separate run is needed where nothing is widened and one function serves as both.
  bool truth_is_native_;
  GoldenResult truth_;
  std::optional<GoldenResult> native_;
};

}  // namespace kb
