#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <vector>

#include "suite/loader.hpp"

namespace kb {

using testing::HasSubstr;

/// The built-in loaders, taken from the registries as any caller takes them.
struct Loaders {
  Loaders() { add_builtin_loaders(task_loaders, case_loaders); }

  std::vector<TaskSpec> tasks(const SuitePath& suite) const {
    return task_loaders.get("cann")->list_tasks(suite);
  }
  std::vector<CaseSpec> cases(const TaskSpec& task) const {
    return case_loaders.get("cann")->list_cases(task);
  }

  TaskLoaderRegistry task_loaders{"task loader"};
  CaseLoaderRegistry case_loaders{"case loader"};
};

inline constexpr std::string_view plain_proto =
    "operator: {name: Op, inputs: [{name: x}, {name: y}, {name: z}], outputs: [{name: out}]}";

/// A suite in a temporary directory.
class ScratchSuite {
 public:
  const fs::path& root() const { return directory_.path(); }

  void add_task(const std::string& id, std::string_view proto = plain_proto) const {
    write_file(root() / id / "proto.yaml", proto);
    write_file(root() / id / "golden.py", "");
    write_file(root() / id / "cases.csv", "case_id,input_shape,dtype\n1,[2],int8\n");
  }

  std::vector<TaskSpec> tasks(const std::string& filter = "") const {
    return Loaders().tasks({root(), filter});
  }

 private:
  TemporaryDirectory directory_;
};

inline TaskSpec task_from(std::string_view proto) {
  const ScratchSuite suite;
  suite.add_task("op", proto);
  return suite.tasks().at(0);
}

/// `file` is "cases.yaml" or "cases.csv".
inline std::vector<CaseSpec> cases_from(const std::string& file, std::string_view text) {
  const ScratchSuite suite;
  suite.add_task("op");
  write_file(suite.root() / "op" / file, text);
  return Loaders().cases(suite.tasks().at(0));
}

/// `keys` are those of a flow mapping, less `case_id`.
inline CaseSpec case_from(std::string_view keys) {
  return cases_from("cases.yaml", fmt::format("cases:\n- {{case_id: 7, {}}}", keys)).at(0);
}

inline std::string describe_range(const ValueRange& range) {
  const auto bounds = [](const Interval& interval) {
    return fmt::format("{}..{}", static_cast<double>(interval.low),
                       static_cast<double>(interval.high));
  };
  if (const auto* interval = std::get_if<Interval>(&range)) return bounds(*interval);
  const auto* normal = std::get_if<NormalRange>(&range);
  return normal ? fmt::format("nd({} {})", bounds(normal->mean), bounds(normal->deviation))
                : "default";
}

/// The range of every tensor, in order.
inline std::string describe_ranges(const CaseSpec& spec) {
  std::vector<std::string> ranges;
  for (const InputSpec& input : spec.inputs) {
    for (const TensorRecipe& recipe : input.tensors) ranges.push_back(describe_range(recipe.range));
  }
  return join(ranges, " ");
}

/// The message of the InputError that `action` throws.
inline std::string refusal(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "nothing was refused";
}

/// A row of a table-driven test.
struct Example {
  std::string_view given;
  std::string_view expected;
};

}  // namespace kb
