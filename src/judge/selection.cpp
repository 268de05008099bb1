#include "judge/selection.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "suite/binding.hpp"

namespace kb {
namespace {

/// Empty if there is no such path.
fs::path find_task_dir(const fs::path& asked, const Installation& installation, bool is_users) {
  std::vector<fs::path> places{installation.root / asked, fs::absolute(asked)};
  // The copy inside a wheel must not stand in for a directory that the user has and names.
  if (!installation.is_checkout && is_users) std::swap(places[0], places[1]);
  for (const fs::path& place : places) {
    if (fs::exists(place)) return fs::canonical(place);
  }
  return {};
}

/// With all its tasks, and none selected.
Selection open_suite(const Filter& filter, const BenchConfig& bench, const TaskLoader& loader,
                     const Installation& installation, std::string& prefix) {
  const fs::path usual = find_task_dir(bench.task_dir, installation, false);
  const bool is_named = !filter.task_dir.empty();
  const fs::path directory = is_named ? find_task_dir(filter.task_dir, installation, true) : usual;
  if (directory.empty()) {
    throw InputError("{}: no such task directory{}",
                     (is_named ? filter.task_dir : bench.task_dir).string(),
                     is_named ? "" : "; name the bench's tasks with --task-dir");
  }
  const std::optional<SuitePath> located = loader.locate(directory, usual);
  const SuitePath path = located ? *located : locate_suite(directory);
  Selection selection{
      .root = path.root, .directory = directory, .suite = loader.list_tasks({.root = path.root})};
  for (TaskSpec& task : selection.suite) task.root = path.root;
  prefix = path.filter;
  return selection;
}

std::string what_a_task_is(const std::string& loader) {
  if (loader == "cann") return "a directory with proto.yaml, cases.yaml and golden.py";
  if (loader == "stanford") return "a .py file with a class Model, and no ModelNew";
  return fmt::format("for the task loader '{}'", loader);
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

void digest_definitions(SelectedTask& task) {
  Json definitions = Json::array();
  if (!task.spec.definition.is_null()) definitions.push_back(task.spec.definition);
  for (const CaseSpec& spec : task.cases) {
    if (!spec.definition.is_null()) definitions.push_back(spec.definition);
  }
  if (definitions.empty()) return;
  task.spec.definition_digest = Digest().add(to_text(tagged_value(definitions))).hex();
}

void load_cases(std::vector<SelectedTask>& tasks, const CaseLoader& loader,
                const std::vector<int64_t>& numbers) {
  std::vector<TaskSpec> specs;
  specs.reserve(tasks.size());
  for (SelectedTask& task : tasks) specs.push_back(std::move(task.spec));
  std::vector<std::vector<CaseSpec>> cases = loader.list_all_cases(specs);
  for (size_t i = 0; i < tasks.size(); ++i) {
    tasks[i] = {std::move(specs[i]), std::move(cases[i])};
    digest_definitions(tasks[i]);
    std::erase_if(tasks[i].cases, [&](const CaseSpec& it) { return !admits(numbers, it.number); });
  }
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
  std::string prefix;
  Selection selection = open_suite(filter, bench, *registries.task_loaders.get(bench.task_loader),
                                   installation, prefix);
  selection.matcher = registries.matchers.get(bench.matcher);
  std::vector<SelectedTask>& tasks = selection.tasks;
  for (const TaskSpec& task : selection.suite) {
    if (lies_under(task, prefix)) tasks.push_back({task});
  }
  if (tasks.empty()) {
    throw InputError("{} holds no task ({})", selection.directory.string(),
                     what_a_task_is(bench.task_loader));
  }
  keep_operators(tasks, filter.operators);
  std::erase_if(tasks, [&](const auto& task) { return !has_level(task.spec, filter.levels); });
  if (tasks.empty()) {
    throw InputError("no selected task has level {}", fmt::join(filter.levels, " or "));
  }

  load_cases(tasks, *registries.case_loaders.get(bench.case_loader), filter.case_numbers);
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
