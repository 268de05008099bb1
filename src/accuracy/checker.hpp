#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

#include "accuracy/result.hpp"
#include "base/json.hpp"
#include "base/registry.hpp"
#include "tensor/tensor.hpp"

namespace kb {

/// One output to judge. Its count, shape and dtype have been accepted already.
struct Comparison {
  TensorView actual;
  /// Of the same shape. Floats and bools are already rounded to the dtype of `actual`; the truth
  /// of an integer output may have any integer dtype.
  TensorView truth;
  /// The golden's result in the case's own precision, of the same shape, in any dtype of the same
  /// kind. It is costly: call it only when the verdict depends on it. Empty if there is none.
  std::function<TensorView()> native;
  /// By dtype name, or "atol" and "rtol".
  std::map<std::string, double> thresholds;
  /// The dtype of the case's first output, which selects the default tolerances of `allclose`.
  DType first_dtype = DType::float32;
};

class Checker {
 public:
  virtual ~Checker() = default;
  virtual std::string description() const = 0;
  virtual OutputResult check(const Comparison& comparison) const = 0;
  /// Null, unless the reference worker checks in place of check(), all outputs of a case at once:
  /// {"part": its code, "label": its name, "wants": the names of its parameters}.
  virtual Json script() const { return {}; }
};

using CheckerRegistry = Registry<std::shared_ptr<const Checker>>;

/// Adds `relative_error` and `allclose`.
void add_builtin_checkers(CheckerRegistry& registry);

}  // namespace kb
