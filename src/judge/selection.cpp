#include "judge/selection.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <set>

#include "suite/binding.hpp"

namespace kb {
namespace {

/// Empty if there is no such path.
fs::path first_existing(std::initializer_list<fs::path> places) {
  const auto* found =
      std::ranges::find_if(places, [](const fs::path& it) { return fs::exists(it); });
  return found == places.end() ? fs::path() : fs::canonical(*found);
}

/// The installation's tasks must not stand in for the user's, not even for one that their suite
/// lacks: `tasks/level1` is the user's wherever they have a `tasks`.
fs::path find_named_dir(const fs::path& asked, const Installation& installation) {
  const bool is_users = fs::exists(fs::symlink_status(*asked.begin()));
  return first_existing({is_users ? asked : installation.root / asked});
}

/// With all its tasks, and none selected.
Selection open_suite(const Filter& filter, const BenchConfig& bench, const TaskLoader& loader,
                     const Installation& installation, std::string& prefix) {
  const fs::path usual = first_existing({installation.root / bench.task_dir, bench.task_dir});
  const bool is_named = !filter.task_dir.empty();
  const fs::path directory = is_named ? find_named_dir(filter.task_dir, installation) : usual;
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
  if (loader == "cann") {
    return "a directory with proto.yaml, cases.yaml and golden.py; another format needs "
           "--bench-name, which is stanford for KernelBench";
  }
  if (loader == "stanford") return "a .py file with a class Model, and no ModelNew";
  return fmt::format("for the task loader '{}'", loader);
}

bool lies_under(const TaskSpec& task, const std::string& prefix) {
  return prefix.empty() || task.id == prefix || task.id.starts_with(prefix + "/");
}

bool has_level(const TaskSpec& task, const std::vector<int>& levels) {
  // A proto that cannot be read has no level, and must not drop out unnoticed for that.
  const auto is_filed_under = [&](int level) {
    return lies_under(task, fmt::format("level{}", level));
  };
  return levels.empty() || std::ranges::count(levels, task.level) > 0 ||
         (!task.error.empty() && std::ranges::any_of(levels, is_filed_under));
}

/// What a task answers to, in lower case.
std::array<std::string, 4> names_of_task(const TaskSpec& task) {
  return {to_lower(task.name), to_lower(task.function_name), to_lower(task.id),
          to_lower(task.directory.filename().native())};
}

std::string as_task_name(std::string_view name) {
  return to_lower(name.substr(0, name.find_last_not_of('/') + 1));
}

bool may_be_task_path(std::string_view name) {
  std::error_code absent;
  return name.find('/') != std::string_view::npos && fs::exists(name, absent);
}

void keep_operators(std::vector<SelectedTask>& tasks, const std::vector<std::string>& names) {
  if (names.empty()) return;
  std::multimap<std::string, size_t> by_name;
  std::multimap<fs::path, size_t> by_path;
  for (size_t i = 0; i < tasks.size(); ++i) {
    for (const std::string& name : names_of_task(tasks[i].spec)) by_name.emplace(name, i);
    std::error_code absent;
    by_path.emplace(fs::canonical(tasks[i].spec.directory, absent), i);
  }
  std::set<size_t> wanted;
  for (const std::string& name : names) {
    const auto add = [&](const auto& range) {
      for (auto it = range.first; it != range.second; ++it) wanted.insert(it->second);
      return range.first != range.second;
    };
    const bool is_path = may_be_task_path(name) && add(by_path.equal_range(fs::canonical(name)));
    if (!add(by_name.equal_range(as_task_name(name))) && !is_path) {
      throw InputError("no operator is named '{}'; the nearest are {}", name,
                       join(nearest(name, operator_names(tasks), 3)));
    }
  }
  std::vector<SelectedTask> kept;
  kept.reserve(wanted.size());
  for (const size_t position : wanted) kept.push_back(std::move(tasks[position]));
  tasks = std::move(kept);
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

void load_cases(std::vector<SelectedTask>& tasks, const CaseLoader& loader) {
  std::vector<TaskSpec> specs;
  specs.reserve(tasks.size());
  for (SelectedTask& task : tasks) specs.push_back(std::move(task.spec));
  std::vector<std::vector<CaseSpec>> cases = loader.list_all_cases(specs);
  for (size_t i = 0; i < tasks.size(); ++i) {
    tasks[i] = {std::move(specs[i]), std::move(cases[i])};
    digest_definitions(tasks[i]);
  }
}

void keep_cases(std::vector<SelectedTask>& tasks, const std::vector<int64_t>& numbers) {
  if (numbers.empty()) return;
  const std::set<int64_t> wanted(numbers.begin(), numbers.end());
  std::set<int64_t> missing = wanted;
  for (auto& [task, cases] : tasks) {
    std::erase_if(cases, [&](const CaseSpec& it) { return !wanted.contains(it.number); });
    for (const CaseSpec& spec : cases) missing.erase(spec.number);
    // A task that cannot be read may have any of them.
    if (!task.error.empty()) missing.clear();
  }
  if (!missing.empty()) throw InputError("no selected task has a case {}", *missing.begin());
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
  return std::ranges::count(names_of_task(task), as_task_name(name)) > 0 ||
         (may_be_task_path(name) && fs::equivalent(name, task.directory, absent));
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

  load_cases(tasks, *registries.case_loaders.get(bench.case_loader));
  keep_cases(tasks, filter.case_numbers);
  std::erase_if(tasks,
                [](const auto& task) { return task.cases.empty() && task.spec.error.empty(); });
  if (tasks.empty()) throw InputError("the selected tasks have no cases");
  return selection;
}

}  // namespace kb
