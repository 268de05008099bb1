#pragma once

#include <string>
#include <vector>

#include "judge/evaluation.hpp"
#include "judge/journal.hpp"
#include "judge/plan.hpp"
#include "judge/reference.hpp"

namespace kb {

/// Draws hidden cases and has the golden try each. All this is over before the candidate sees one,
/// so nothing that it does can get a case replaced.
class HiddenCaseDrawer {
 public:
  HiddenCaseDrawer(Workbench& workbench, Reference& reference, const Registries& registries,
                   const Journal& journal, std::vector<std::string>& warnings)
      : workbench_(workbench),
        reference_(reference),
        registries_(registries),
        journal_(journal),
        warnings_(warnings) {}

  /// Appends to the cases of each task of `selection` that is in `plan`.
  void add_to(Selection& selection, const std::vector<PlannedTask>& plan, Progress& progress);

 private:
  std::vector<CaseSpec> draw(const TaskSpec& task);
  /// False if the task's own fault prevents it.
  bool load_golden(const TaskSpec& task);
  /// For the truth and the native result, unless an earlier run has seen both succeed.
  void run_golden(const TaskSpec& task, const CaseSpec& spec);
  /// Why the golden does not take this case; nothing if it does.
  std::optional<std::string> rejection_of(const TaskSpec& task, const CaseSpec& spec);

  Workbench& workbench_;
  Reference& reference_;
  const Registries& registries_;
  const Journal& journal_;
  std::vector<std::string>& warnings_;
};

}  // namespace kb
