#pragma once

// A Python checker's verdict. It runs in the reference worker, once for all outputs of a call.

#include "judge/reference.hpp"

namespace kb {

/// What a Python checker may be shown.
struct Exhibits {
  /// The golden's result, without its tensors, and how many those are.
  Json layout;
  size_t count = 0;
  /// The outputs that are compared, by their positions among those. There is at least one.
  std::map<size_t, TensorView> actual;
  std::map<size_t, TensorView> truth;
  std::function<TensorView(size_t position)> native;
  /// Null for a rank, whose golden cannot run alone.
  const Arguments* inputs = nullptr;
  /// The keywords of `get_output`, other than the outputs.
  Json hook_attrs = Json::object();
  /// That of the golden's call.
  uint64_t seed = 0;
};

/// `script` is the Checker's. The result lacks `total_count`. Throws the task's CaseError.
OutputResult ask_checker(Reference& reference, const Json& script, const TaskSpec& task,
                         const std::map<std::string, double>& thresholds, const Exhibits& exhibits);

/// As a list of `count` items, with None where there is no tensor.
void add_by_position(Arguments& arguments, const std::string& keyword,
                     const std::map<size_t, TensorView>& tensors, size_t count);

}  // namespace kb
