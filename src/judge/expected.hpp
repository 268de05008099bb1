#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "judge/case_inputs.hpp"
#include "judge/outputs.hpp"

namespace kb {

/// What the golden gives for one set of inputs, after `get_output`. Results are put on the stack,
/// and come from the cache where they can.
class Expected {
 public:
  /// Gets the truth at once, so that a broken task is found before the candidate is blamed.
  /// `cacheable` is false for inputs that no other run is likely to use.
  Expected(Workbench& workbench, Reference& reference, const TaskSpec& task, const CaseSpec& spec,
           const KnownInputs& inputs, bool cacheable);

  /// The native golden's, by tensor. They come from a run on meta tensors, if that works.
  const std::vector<DType>& dtypes() const { return dtypes_; }

  /// With floats rounded to `dtypes`.
  const Outputs& truth(const std::vector<DType>& dtypes);
  const Outputs& truth() { return truth(dtypes_); }

  /// The golden's result in the case's own precision, computed at the first use.
  const Outputs& native();

  /// Whether the golden itself returns (a view of) an input.
  bool works_in_place();

  /// The elements of the golden's own result, before `get_output`.
  size_t raw_elements();

  /// Passes a candidate's outputs through `get_output`, if the task has one.
  Outputs post_process(const Outputs& raw);

 private:
  struct Result {
    Outputs outputs;
    /// Of the result before `get_output`.
    std::string raw_layout;
    size_t raw_elements = 0;
    bool in_place = false;
  };

  std::optional<std::vector<DType>> meta_dtypes();
  const Result& native_result();
  Result fetch(Function function, Precision precision, const std::vector<DType>& dtypes);
  Result compute(Function function, Precision precision, const std::vector<DType>& dtypes);
  Returned call_get_output(const Outputs& raw);

  Workbench& workbench_;
  Reference& reference_;
  const TaskSpec& task_;
  const CaseSpec& spec_;
  const KnownInputs& inputs_;
  Golden golden_;
  bool cacheable_;
  /// No separate run is needed where nothing is widened and one function serves as both.
  bool truth_is_native_;
  std::vector<DType> dtypes_;
  std::map<std::vector<DType>, Outputs> truths_;
  std::optional<Result> native_;
};

}  // namespace kb
