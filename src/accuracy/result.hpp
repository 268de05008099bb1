#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "tensor/tensor.hpp"

namespace kb {

/// The element that did most to fail an output. Values are text, exact for every dtype.
struct WorstElement {
  Shape index;
  std::string actual;
  std::string expected;
};

/// One region of the relative-error rule.
struct RegionResult {
  uint64_t total = 0;
  uint64_t errors = 0;
  /// Absent where the verdict did not need the native result.
  std::optional<uint64_t> native_errors;
  bool passed = true;
};

struct Regions {
  RegionResult small;
  RegionResult cancellation;
  RegionResult normal;
};

/// The verdict on the values of one output.
struct OutputResult {
  bool passed = false;
  /// Empty on a pass. Holds no expected value: those are secrets, and stay in `worst`.
  std::string cause;
  std::optional<WorstElement> worst;
  uint64_t total_count = 0;
  uint64_t mismatch_count = 0;
  double threshold = 0;
  /// Mean and largest relative error.
  double mere = 0;
  double mare = 0;
  double max_diff = 0;
  double mean_diff = 0;
  /// Present where the overall errors did not settle the verdict.
  std::optional<Regions> regions;
  /// Set by `allclose`, in place of the relative errors.
  std::optional<double> atol;
  std::optional<double> rtol;
  /// From a checker in Python, which measures no errors: the text of a JSON object. May hold
  /// secrets.
  std::string metadata;
};

}  // namespace kb
