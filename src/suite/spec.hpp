#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/json.hpp"
#include "tensor/generate.hpp"

namespace kb {

/// A proto's `index_gather` mapping. Exactly one of `value_output` and `value_reduce` is set.
struct IndexRule {
  /// The golden's parameter that is indexed.
  std::string input;
  std::string dim_attr = "dim";
  std::string value_output;
  /// "amax" or "amin".
  std::string value_reduce;
  std::string keepdim_attr;
  bool distinct = false;
  bool prefix = false;
};

struct OutputSpec {
  std::string name;
  /// Those of the listed dtypes that a tensor can have.
  std::vector<DType> dtypes;
  bool compare = true;
  std::optional<IndexRule> index_rule;
  /// Whether the task's `validate_outputs` judges it.
  bool validate = false;

  /// Whether it must have the truth's shape.
  bool has_fixed_shape() const { return compare || validate; }
  bool is_checked() const { return has_fixed_shape() || index_rule; }
};

struct TaskSpec {
  /// The path from the bench root, as in "level1/exp"; "." if the root is the task.
  std::string id;
  /// Or its file, if the task is only that.
  fs::path directory;
  /// If set, the task could not be read: one message with the file, the line and the cause. The
  /// names are then the directory's, unless the proto gave them.
  std::string error;
  /// What its files hold that has no effect, though their author would expect one.
  std::vector<std::string> warnings;
  std::string name;
  std::string function_name;
  std::string schema;
  std::string category;
  std::string description;
  int level = 1;
  std::vector<std::string> input_names;
  std::vector<OutputSpec> outputs;
  std::vector<std::string> attr_names;
  /// The proto's attr defaults, by name.
  Json attr_defaults = Json::object();
  std::map<std::string, double> thresholds;
  /// The bench root. Set when the task is selected.
  fs::path root;
  /// All fields of the Python spec that it was made from, if any.
  Json definition;
  /// Covers the Python specs of the task and all its cases, which may come from any file.
  std::string definition_digest;
};

/// One entry of `input_shape`.
struct InputSpec {
  enum class Form { none, tensor, list };

  Form form = Form::none;
  std::vector<TensorRecipe> tensors;
};

/// Times in microseconds from this hardware's metadata file.
struct Anchors {
  std::optional<double> baseline_us;
  std::optional<double> t_hw_us;
  /// The file that gave them.
  fs::path file;
};

struct CaseSpec {
  /// As in "level1/exp_1". Unique within a task: a case whose `case_id` is taken or unreadable is
  /// named by its position, as in "level1/exp_entry4".
  std::string id;
  /// -1 if unreadable.
  int64_t number = 0;
  /// If set, the case is malformed: one message with the file, the line, the case and the cause.
  std::string error;
  std::vector<InputSpec> inputs;
  /// As YAML 1.1 reads them. A string that spells a number stays a string until it is bound.
  Json attrs = Json::object();
  std::string note;
  /// Drawn from the key, not read from the task's files.
  bool hidden = false;
  /// All fields of the Python spec that it was made from, if any.
  Json definition;
  /// What its loader knows. They take the place of the metadata file's.
  Anchors anchors;
  /// Set where the scoring scheme has the last word on the baseline.
  std::function<std::optional<double>(const Anchors& known)> choose_baseline;
};

/// As in "float16[2, 3], None, (int8[4], int8[5])".
std::string describe_inputs(const CaseSpec& spec);

}  // namespace kb
