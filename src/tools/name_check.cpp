#include "tools/name_check.hpp"

#include <set>

#include "judge/selection.hpp"
#include "suite/document.hpp"

namespace kb {

void check_names(const std::vector<TaskSpec>& suite, const Matcher& matcher, const Exports& exports,
                 const std::vector<std::string>& directories, Findings& findings) {
  using enum Finding::Kind;
  std::vector<TaskSpec> missing = suite;
  std::erase_if(missing, [&](const TaskSpec& task) { return matcher.match(task, exports); });
  std::vector<std::string> function_names;
  function_names.reserve(suite.size());
  for (const TaskSpec& task : suite) function_names.push_back(task.function_name);

  std::set<std::string> names(exports.functions.begin(), exports.functions.end());
  names.insert(exports.operators.begin(), exports.operators.end());
  for (const std::string& name : names) {
    const auto would_call = [&](const TaskSpec& task) {
      return matcher.match(task, {.functions = {name}}).has_value();
    };
    if (std::ranges::any_of(suite, would_call)) continue;
    const auto meant = std::ranges::find_if(
        missing, [&](const TaskSpec& task) { return is_misspelling(name, task.function_name); });
    if (meant != missing.end()) {
      findings.add(problem, "'{}' matches no operator; did you mean '{}'?", name,
                   meant->function_name);
    } else {
      findings.add(warning, "'{:.100}' matches no operator; the nearest is '{}'", name,
                   nearest(name.substr(0, 100), function_names, 1).front());
    }
  }

  for (const TaskSpec& task : missing) {
    for (const std::string& directory : directories) {
      if (!is_named(task, directory)) continue;
      findings.add(problem, "{}: csrc/ops/{} exists, but '{}' is not exported", task.name,
                   directory, task.function_name);
    }
  }
}

}  // namespace kb
