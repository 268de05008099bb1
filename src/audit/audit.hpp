#pragma once

// Finds out whether a task is fit to judge kernels. Wrong kernels are imitated by altering the
// golden's own answer, or its arguments, and each goes before the Examiner that judges candidates.

#include <set>
#include <string>
#include <vector>

#include "judge/reference.hpp"
#include "judge/selection.hpp"

namespace kb {

/// What became of one wrong kernel over the cases of a task.
struct MutantRecord {
  enum class Verdict {
    caught,
    /// Its answer is the golden's, bit for bit, in every case.
    equivalent,
    /// It passes under the task's own thresholds, and would fail under the default ones.
    admitted,
    /// It passes with neither excuse.
    uncaught,
  };

  Verdict verdict() const;

  /// As in "y: zeros".
  std::string name;
  /// It computes nothing, so that there is no excuse for a task that it passes.
  bool is_blatant = false;
  /// Case numbers, from the smallest case up.
  std::vector<int64_t> passed;
  std::vector<int64_t> failed;
  bool differed = false;
  bool fails_default_thresholds = false;
};

std::string_view name_of(MutantRecord::Verdict verdict);

class TaskAudit {
 public:
  /// One that is known already only gains the case.
  void add_problem(const std::string& text, std::optional<int64_t> case_number = {});

  bool passed() const { return problems_.empty(); }
  /// As in "case 1, 4: the golden raised ...".
  std::vector<std::string> problems() const;

  std::vector<MutantRecord> mutants;
  /// What was not audited.
  std::vector<std::string> notes;

 private:
  struct Problem {
    std::string text;
    std::set<int64_t> cases;
  };

  std::vector<Problem> problems_;
};

class Auditor {
 public:
  /// With `every_case`, a mutant is tried even after a case has caught it.
  Auditor(const Settings& settings, const Registries& registries, const fs::path& bench_root,
          bool every_case);

  /// Whatever is wrong with the task ends up in the result.
  TaskAudit audit(const SelectedTask& task);

 private:
  void run_cases(const TaskSpec& task, std::vector<CaseSpec> cases, TaskAudit& audit);
  void run_on_ranks(const TaskSpec& task, const std::vector<CaseSpec>& cases, TaskAudit& audit);

  const GoldenLoader& goldens_;
  const Checker& checker_;
  Workbench workbench_;
  Reference reference_;
  bool every_case_;
};

}  // namespace kb
