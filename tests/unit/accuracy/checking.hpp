#pragma once

#include <map>
#include <string>

#include "accuracy/checker.hpp"
#include "tensor/tensors.hpp"

namespace kb {

struct CheckOptions {
  const TestTensor* native = nullptr;
  std::map<std::string, double> thresholds;
  std::string checker = "relative_error";
};

struct Checked : OutputResult {
  int native_calls = 0;
};

/// Also expects a cause and a worst element with every failure, and with nothing else.
inline Checked checked(const TestTensor& actual, const TestTensor& truth,
                       const CheckOptions& options = {}) {
  CheckerRegistry checkers("checker");
  add_builtin_checkers(checkers);
  int native_calls = 0;
  Comparison comparison{actual.view(), truth.view(), {}, options.thresholds, actual.dtype};
  if (options.native != nullptr) {
    comparison.native = [&] {
      ++native_calls;
      return options.native->view();
    };
  }
  const OutputResult result = checkers.get(options.checker)->check(comparison);
  EXPECT_EQ(result.cause.empty(), result.passed);
  EXPECT_EQ(result.worst.has_value(), !result.passed);
  return {result, native_calls};
}

}  // namespace kb
