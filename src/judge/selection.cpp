#include "judge/selection.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace kb {
namespace {

fs::path resolve_task_dir(const Filter& filter, const BenchConfig& bench,
                          const Installation& installation) {
  const fs::path& asked = filter.task_dir.empty() ? bench.task_dir : filter.task_dir;
  std::vector<fs::path> places{installation.root / asked, fs::absolute(asked)};
  // The copy inside a wheel must not stand in for a directory that the user has and names.
  if (!installation.is_checkout && !filter.task_dir.empty()) std::swap(places[0], places[1]);
  for (const fs::path& place : places) {
    if (fs::is_directory(place)) return fs::canonical(place);
  }
  throw InputError("{}: no such task directory", asked.string());
}

bool lies_under(const TaskSpec& task, const std::string& prefix) {
  return prefix.empty() || task.id == prefix || task.id.starts_with(prefix + "/");
}

template <typename T>
bool admits(const std::vector<T>& wanted, const T& value) {
  return wanted.empty() || std::ranges::count(wanted, value) > 0;
}

bool has_level(const TaskSpec& task, const std::vector<int>& levels) {
  // A proto that cannot be read has no level, and must not drop out unnoticed for that.
  const auto is_filed_under = [&](int level) {
    return lies_under(task, fmt::format("level{}", level));
  };
  return admits(levels, task.level) ||
         (!task.error.empty() && std::ranges::any_of(levels, is_filed_under));
}

void keep_operators(std::vector<SelectedTask>& tasks, const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    if (std::ranges::none_of(tasks, [&](const auto& task) { return is_named(task.spec, name); })) {
      throw InputError("no operator is named '{}'; the nearest are {}", name,
                       join(nearest(name, operator_names(tasks), 3)));
    }
  }
  if (names.empty()) return;
  std::erase_if(tasks, [&](const SelectedTask& task) {
    return std::ranges::none_of(names, [&](const auto& name) { return is_named(task.spec, name); });
  });
}

void load_cases(SelectedTask& task, const CaseLoader& loader, const std::vector<int64_t>& numbers) {
  if (!task.spec.error.empty()) return;
  try {
    task.cases = loader.list_cases(task.spec);
  } catch (const InputError& error) {
    task.spec.error = error.what();
  }
  std::erase_if(task.cases, [&](const CaseSpec& spec) { return !admits(numbers, spec.number); });
}

std::string attr_text(const Json& value) {
  // JSON has no text for the infinite and NaN values that attrs may hold.
  if (value.is_number_float()) return fmt::format("{}", value.get<double>());
  if (!value.is_array()) return to_text(value);
  std::vector<std::string> items;
  for (const Json& item : value) items.push_back(attr_text(item));
  return "[" + join(items) + "]";
}

}  // namespace

bool is_named(const TaskSpec& task, std::string_view name) {
  std::error_code absent;
  if (name.find('/') != std::string_view::npos && fs::equivalent(name, task.directory, absent)) {
    return true;
  }
  const std::string wanted = to_lower(name.substr(0, name.find_last_not_of('/') + 1));
  return std::ranges::any_of(
      std::vector{task.name, task.function_name, task.id, task.directory.filename().string()},
      [&](const std::string& known) { return to_lower(known) == wanted; });
}

std::vector<std::string> operator_names(const std::vector<SelectedTask>& tasks) {
  std::vector<std::string> names;
  names.reserve(tasks.size());
  for (const SelectedTask& task : tasks) names.push_back(task.spec.name);
  return names;
}

std::string describe_attrs(const CaseSpec& spec) {
  std::vector<std::string> items;
  for (const auto& [name, value] : spec.attrs.items()) {
    items.push_back(name + "=" + attr_text(value));
  }
  return join(items);
}

Selection select_tasks(const Filter& filter, const BenchConfig& bench, const Registries& registries,
                       const Installation& installation) {
  const fs::path directory = resolve_task_dir(filter, bench, installation);
  const SuitePath suite = locate_suite(directory);
  std::vector<TaskSpec> all =
      registries.task_loaders.get(bench.task_loader)->list_tasks({.root = suite.root});

  Selection selection{.root = suite.root, .suite_size = all.size()};
  std::vector<SelectedTask>& tasks = selection.tasks;
  for (TaskSpec& task : all) {
    if (lies_under(task, suite.filter)) tasks.push_back({std::move(task)});
  }
  if (tasks.empty()) {
    throw InputError("{} holds no task (a directory with proto.yaml, cases.yaml and golden.py)",
                     directory.string());
  }
  keep_operators(tasks, filter.operators);
  std::erase_if(tasks, [&](const auto& task) { return !has_level(task.spec, filter.levels); });
  if (tasks.empty()) {
    throw InputError("no selected task has level {}", fmt::join(filter.levels, " or "));
  }

  const CaseLoader& loader = *registries.case_loaders.get(bench.case_loader);
  for (SelectedTask& task : tasks) load_cases(task, loader, filter.case_numbers);
  for (const int64_t number : filter.case_numbers) {
    if (std::ranges::none_of(tasks, [&](const SelectedTask& task) {
          return !task.spec.error.empty() ||
                 std::ranges::count(task.cases, number, &CaseSpec::number) > 0;
        })) {
      throw InputError("no selected task has a case {}", number);
    }
  }
  std::erase_if(tasks,
                [](const auto& task) { return task.cases.empty() && task.spec.error.empty(); });
  if (tasks.empty()) throw InputError("the selected tasks have no cases");
  return selection;
}

}  // namespace kb
