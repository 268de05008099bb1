#include "judge/plan.hpp"

#include <algorithm>

#include "submission/diagnostics.hpp"

namespace kb {
namespace {

constexpr size_t most_names_listed = 20;
constexpr size_t log_tail_lines = 40;

[[noreturn]] void refuse_unmatched(const Selection& selection, const Exports& exports) {
  if (!exports.absences.empty()) {
    const auto& [id, cause] = *exports.absences.begin();
    throw InputError("{} selected task. For {}: {}", unmatched_submission, id, cause);
  }
  std::vector<std::string> names = exports.functions;
  for (const std::string& name : exports.operators) {
    if (std::ranges::count(exports.functions, name) == 0) names.push_back(name);
    if (names.size() > most_names_listed) break;
  }
  const std::vector<std::string> operators = operator_names(selection.tasks);
  if (names.empty()) {
    throw InputError(
        "{} task: cann_bench exports no function and "
        "registers no operator. The selected operators are {}",
        unmatched_submission, join(operators));
  }
  names.resize(std::min(names.size(), most_names_listed));
  for (std::string& name : names) {
    name.resize(std::min<size_t>(name.size(), 100));
    name += fmt::format(" (nearest operator: {})", nearest(name, operators, 1).front());
  }
  throw InputError("{} selected task. It exports {}", unmatched_submission, join(names));
}

/// The first line is the best account of the cause, since it stands for the whole in each case.
std::string explain_build_failure(const BuildResult& build, std::string_view directory) {
  if (!build.failure.starts_with("build.sh")) return build.failure;
  const std::string diagnostics = diagnostics_for(build.log, directory);
  if (!diagnostics.empty()) return diagnostics + "\n" + build.failure;
  const std::string tail = last_lines(build.log, log_tail_lines);
  return tail.empty() ? build.failure : build.failure + "\n" + tail;
}

void fail_to_build(OperatorRecord& record, const BuildResult& build, std::string_view directory) {
  record.compilation_error = explain_build_failure(build, directory);
  const std::string_view headline = trim(split(record.compilation_error, '\n').front());
  for (CaseRecord& item : record.cases) {
    item.finished = std::chrono::system_clock::now();
    item.failure = {Fault::candidate, FailureType::build_failed,
                    fmt::format("compile failed: {:.180}", headline)};
  }
}

}  // namespace

void require_runnable_case(const std::vector<const SelectedTask*>& tasks) {
  for (const SelectedTask* task : tasks) {
    if (std::ranges::any_of(task->cases, &std::string::empty, &CaseSpec::error)) return;
  }
  const SelectedTask& first = *tasks.front();
  throw InputError("{}", first.cases.empty() ? first.spec.error : first.cases.front().error);
}

std::vector<PlannedTask> match_tasks(const Selection& selection, const Filter& filter,
                                     const Matcher& matcher, const Exports& exports,
                                     std::vector<std::string>& warnings) {
  std::vector<PlannedTask> plan;
  std::vector<const SelectedTask*> matched;
  for (const SelectedTask& task : selection.tasks) {
    if (auto target = matcher.match(task.spec, exports)) {
      plan.push_back({&task, std::move(*target)});
      matched.push_back(&task);
      warnings.insert(warnings.end(), task.spec.warnings.begin(), task.spec.warnings.end());
    } else if (!task.spec.error.empty()) {
      warnings.push_back(task.spec.error);
    } else if (!filter.operators.empty()) {
      warnings.push_back(fmt::format("the submission does not export {}", task.spec.name));
      if (const auto absence = exports.absences.find(task.spec.id);
          absence != exports.absences.end()) {
        warnings.back() += ": " + absence->second;
      }
    }
  }
  if (plan.empty()) refuse_unmatched(selection, exports);
  require_runnable_case(matched);
  return plan;
}

OperatorRecord blank_record(const SelectedTask& task) {
  OperatorRecord record{.id = task.spec.id,
                        .name = task.spec.name,
                        .category = task.spec.category,
                        .level = task.spec.level,
                        .task_error = task.spec.error};
  for (const CaseSpec& spec : task.cases) {
    record.cases.push_back({.id = spec.id,
                            .number = spec.number,
                            .inputs = describe_inputs(spec),
                            .attrs = describe_attrs(spec),
                            .note = spec.note,
                            .hidden = spec.hidden});
  }
  return record;
}

std::vector<OperatorRecord> blame_build(const Selection& selection, const Filter& filter,
                                        const std::vector<std::string>& directories,
                                        const BuildResult& build) {
  std::vector<OperatorRecord> records;
  const auto blame = [&](OperatorRecord record, std::string_view directory) {
    fail_to_build(records.emplace_back(std::move(record)), build, directory);
  };
  for (const SelectedTask& task : selection.tasks) {
    const auto directory = std::ranges::find_if(
        directories, [&](const std::string& name) { return is_named(task.spec, name); });
    if (directory != directories.end()) blame(blank_record(task), *directory);
  }
  const bool asked =
      !filter.task_dir.empty() || !filter.operators.empty() || !filter.levels.empty();
  if (records.empty() && asked) {
    for (const SelectedTask& task : selection.tasks)
      blame(blank_record(task), task.spec.function_name);
  }
  if (records.empty()) {
    const std::string name = "<submission>";
    blame({.id = name, .name = name, .cases = {{.id = name + "_1", .number = 1}}}, name);
  }
  return records;
}

}  // namespace kb
