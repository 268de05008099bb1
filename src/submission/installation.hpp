#pragma once

#include <vector>

#include "base/files.hpp"

namespace kb {

/// Where kernel-bench and the Python environment that runs it are.
struct Installation {
  fs::path python;
  /// The directory of the `kernel_eval` package.
  fs::path package;
  /// Holds `tasks/` and `examples/tasks/`: the checkout, or the package's data in a wheel.
  fs::path root;
  /// The Python environment and every place that it imports from.
  std::vector<fs::path> import_paths;
  /// Empty if PyTorch is not installed.
  fs::path torch;
  /// Where the environment has a `cann_bench` of its own.
  std::vector<fs::path> installed_submission;
};

/// The suite description that the HTML report has without --template.
inline fs::path default_description(const Installation& installation) {
  return installation.root / "tasks/description.html";
}

}  // namespace kb
