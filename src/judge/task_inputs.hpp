#pragma once

#include "judge/outputs.hpp"
#include "judge/reference.hpp"

namespace kb {

/// Among a model's keywords, the arguments of its constructor. Only the workers can read them.
inline constexpr const char* constructor_keyword = "constructor";

/// The keywords of a call of the task's model. Its tensors are not fetched.
Json model_keywords(Reference& reference);

/// The inputs of a task that makes its own, as KernelBench's do. They may take gigabytes and many
/// seconds, so `get_inputs` runs once, and later calls get its values in a secret order.
///
/// It runs for each call where that will not do: a triangular matrix must stay one, and a sum over
/// all values could be replayed.
class TaskInputs {
 public:
  /// Runs `get_inputs`, seeded from `key`, if a run on tensors without data shows that they fit,
  /// and tries the reference on the result. Throws the task's
  /// CaseError if the reference disagrees with itself, and warns if it ignores its inputs.
  TaskInputs(Workbench& workbench, Reference& reference, const Digest& key);

  /// Variant 0 is what `get_inputs` gave.
  Arguments known(int64_t variant, const Digest& key);

  /// Other values, on the stack.
  Arguments another(const Digest& key);

 private:
  Outputs run_reference(const Arguments& arguments);
  /// Also true if they differ by less than `least_difference`.
  bool agree(const Outputs& one, const Outputs& other, double least_difference) const;
  Json try_reference(const Digest& key);

  Workbench& workbench_;
  Reference& reference_;
  /// Outlasts the frames of the workbench's stack.
  TensorStack memory_;
  Arguments first_;
  bool permutes_ = true;
};

}  // namespace kb
