#pragma once

#include "judge/selection.hpp"
#include "pipeline/config.hpp"
#include "pipeline/file_set.hpp"

namespace kb {

/// One task as a generator is given it.
struct Assignment {
  SelectedTask task;
  /// Its directory below tasks/ and best/ of a run; as a rule the task's id.
  std::string name;
  const KernelTarget* target = nullptr;
  /// Whether the bench takes an `ai_op.py` and not a wheel.
  bool is_model = false;
  /// The task's files that an author may read. space.yaml tells of the hidden cases, so it is none.
  FileSet task_files;
  /// What the first round's files are laid over: the target's scaffold, or the submission to
  /// optimise.
  FileSet given;
  bool optimises = false;

  std::string entry_file() const { return is_model ? "ai_op.py" : "cann_bench/__init__.py"; }
  std::string operator_directory() const { return "csrc/ops/" + task.spec.function_name; }
};

/// Without `given`. Throws InputError for a task that cannot be judged, before anything is paid.
std::vector<Assignment> make_assignments(const PipelineConfig& config, const Selection& selection,
                                         const Registries& registries);

/// Reads the submission that the file's `start` has for this task. Throws InputError.
FileSet read_start(const PipelineConfig& config, const Selection& selection,
                   const Assignment& assignment);

}  // namespace kb
