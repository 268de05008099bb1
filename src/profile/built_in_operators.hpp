#pragma once

// Tells CANN's own kernels from a submission's. An OPP directory lists its operators' types as the
// keys of config/<soc>/aic-<soc>-ops-info*.json, and those of the AI CPU in *aicpu_kernel.json.

#include <set>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "profile/kernel_table.hpp"

namespace kb {

using OperatorTypes = std::set<std::string, std::less<>>;

/// Those listed anywhere below the directories, which need not exist. Throws BadProfile.
OperatorTypes operator_types_in(const std::vector<fs::path>& directories);

class BuiltInOperators {
 public:
  /// `site` is where the submission is installed, or empty. Its own types count as no built-in's,
  /// even where CANN has one of the same name.
  BuiltInOperators(OperatorTypes types, const fs::path& site);

  /// Whether the current row is a built-in kernel that did what the rules forbid PyTorch to do:
  /// more than fill memory or work on parameter tensors.
  bool worked_on_data(const KernelTable& row) const;

 private:
  OperatorTypes types_;
  /// A Triton kernel is named after its Python function, and reports its tensors like an operator.
  OperatorTypes python_functions_;
};

}  // namespace kb
