#pragma once

#include <vector>

#include "judge/settings.hpp"

namespace kb {

struct SelectedTask {
  /// Its `error` also tells of a cases file that cannot be read.
  TaskSpec spec;
  std::vector<CaseSpec> cases;
};

struct Selection {
  fs::path root;
  /// The root, or the part of it that was asked for.
  fs::path directory;
  /// The tasks under the root, selected or not.
  std::vector<TaskSpec> suite;
  std::vector<SelectedTask> tasks;
  std::shared_ptr<const Matcher> matcher;
};

/// Throws InputError if a filter matches nothing. Runs no golden, and reads the cases of selected
/// tasks only.
Selection select_tasks(const Filter& filter, const BenchConfig& bench, const Registries& registries,
                       const Installation& installation);

/// Whether `name` is the task's operator, function, id or directory, in any case, or a path to it.
bool is_named(const TaskSpec& task, std::string_view name);

std::vector<std::string> operator_names(const std::vector<SelectedTask>& tasks);

/// As in "dim=-1, k=8".
std::string describe_attrs(const CaseSpec& spec);

}  // namespace kb
