#include "audit/agreement.hpp"

#include <algorithm>

#include "audit/cases_sheet.hpp"
#include "audit/schema.hpp"
#include "judge/outputs.hpp"
#include "suite/inputs.hpp"
#include "suite/unseen.hpp"
#include "suite/yaml.hpp"

namespace kb {
namespace {

using Names = std::vector<std::string>;

// Drawing finds the faults of a space that reading does not.
constexpr int space_draws = 50;

bool has_name(const Names& names, const std::string& name) {
  return std::ranges::count(names, name) > 0;
}

Json untagged(const Json& value) {
  if (value.contains("float")) return value["float"];
  if (!value.is_array() && !value.contains("tuple")) return value;
  Json items = Json::array();
  for (const Json& item : items_of(value)) items.push_back(untagged(item));
  return items;
}

/// What proto.yaml declares, and TaskSpec leaves out because no evaluation needs it.
struct Declarations {
  explicit Declarations(const TaskSpec& task) {
    const Node root = read_yaml(task.directory / "proto.yaml");
    const Node& proto = root.require("operator");
    if (const Node* inputs = proto.find("inputs")) {
      for (const Node& input : inputs->items()) dtypes.push_back(listed_dtypes(input));
    }
    if (const Node* listed = proto.find("attrs")) {
      for (const Node& attr : listed->items()) {
        const Node* name = attr.find("name");
        attrs.push_back(listed->is_mapping() || name == nullptr ? attr.key : name->text);
      }
    }
  }

  static Names listed_dtypes(const Node& input) {
    Names names;
    if (const Node* listed = input.find("dtype")) {
      for (const Node& name : listed->is_list() ? listed->items() : std::span(listed, 1)) {
        const std::optional<DType> known = dtype_named(name.text);
        names.emplace_back(known ? name_of(*known) : name.text);
      }
    }
    return names;
  }

  /// By input. Empty where none are listed.
  std::vector<Names> dtypes;
  Names attrs;
};

class Agreement {
 public:
  Agreement(const TaskSpec& task, const Golden* golden, TaskAudit& audit)
      : task_(task), golden_(golden), declared_(task), audit_(audit) {}

  void check_schema() {
    if (task_.schema.empty()) return audit_.add_problem("proto.yaml has no schema");
    try {
      const Schema schema = parse_schema(task_.schema);
      check_results(schema);
      if (golden_ != nullptr) check_parameters(schema);
    } catch (const InputError& error) {
      report("proto.yaml: schema: {}", error.what());
    }
  }

  void check_inputs_and_attrs() {
    if (golden_ == nullptr) return;
    Names inputs;
    Names attrs;
    for (const Parameter& parameter : golden_->parameters) {
      const std::string& name = parameter.name;
      (is_input(parameter, task_) ? inputs : attrs).push_back(name);
      if (task_.attr_defaults.contains(name)) {
        check_default("the attrs of proto.yaml", parameter, task_.attr_defaults[name]);
      }
    }
    // get_input may turn the drawn tensors into any others.
    if (inputs != task_.input_names && !golden_->has_get_input) {
      report("proto.yaml lists the inputs ({}), but the golden takes ({})", join(task_.input_names),
             join(inputs));
    }
    for (const std::string& name : attrs) {
      if (!has_name(declared_.attrs, name)) report("proto.yaml lacks the golden's attr {}", name);
    }
    if (golden_->has_get_input || golden_->has_get_output || golden_->has_validator) return;
    for (const std::string& name : declared_.attrs) {
      if (!has_name(attrs, name)) report("the golden lacks the attr {} of proto.yaml", name);
    }
  }

  void check_case(const CaseSpec& spec, bool is_drawn) {
    if (!spec.error.empty()) return audit_.add_problem(spec.error);
    const auto blame = [&](const std::string& text) {
      is_drawn ? report("{}: {}", space_file_name, text) : audit_.add_problem(text, spec.number);
    };
    for (size_t i = 0; i < std::min(spec.inputs.size(), declared_.dtypes.size()); ++i) {
      for (const TensorRecipe& recipe : spec.inputs[i].tensors) {
        const std::string dtype(name_of(recipe.dtype));
        if (declared_.dtypes[i].empty() || has_name(declared_.dtypes[i], dtype)) continue;
        blame(fmt::format("{} is {}, which proto.yaml does not list", task_.input_names[i], dtype));
      }
    }
    for (const auto& [name, value] : spec.attrs.items()) {
      if (has_name(declared_.attrs, name)) continue;
      blame(fmt::format("the attr {} is not in proto.yaml", name));
    }
  }

  void check_space(const std::vector<CaseSpec>& cases) {
    if (!fs::exists(task_.directory / space_file_name)) return;
    try {
      UnseenCases unseen(task_, cases, Stream{});
      for (int i = 0; i < space_draws; ++i) {
        if (const auto spec = unseen.next()) check_case(*spec, true);
      }
    } catch (const InputError& error) {
      audit_.add_problem(error.what());
    }
  }

 private:
  template <typename... Args>
  void report(fmt::format_string<Args...> format, Args&&... args) {
    audit_.add_problem(fmt::format(format, std::forward<Args>(args)...));
  }

  void check_results(const Schema& schema) {
    Names results;
    Names outputs;
    for (const Schema::Item& it : schema.results)
      results.push_back(it.name.empty() ? "_" : it.name);
    for (const OutputSpec& output : task_.outputs) outputs.push_back(output.name);
    const auto agree = [](auto& result, auto& output) { return result == "_" || result == output; };
    if (std::ranges::equal(results, outputs, agree)) return;
    report("the schema returns ({}), but proto.yaml lists the outputs ({})", join(results),
           join(outputs));
  }

  // Everything is passed by keyword, so the order does not matter.
  void check_parameters(const Schema& schema) {
    const std::vector<Parameter>& parameters = golden_->parameters;
    for (const Schema::Item& item : schema.parameters) {
      const auto parameter = std::ranges::find(parameters, item.name, &Parameter::name);
      if (parameter == parameters.end()) {
        report("the golden lacks the parameter {} of the schema", item.name);
      } else if (item.is_tensor != is_input(*parameter, task_)) {
        report("{} is a tensor in the {} only", item.name, item.is_tensor ? "schema" : "golden");
      } else if (item.default_value) {
        check_default("the schema", *parameter, *item.default_value);
      }
    }
    for (const Parameter& parameter : parameters) {
      if (std::ranges::count(schema.parameters, parameter.name, &Schema::Item::name) > 0) continue;
      report("the schema lacks the golden's parameter {}", parameter.name);
    }
  }

  void check_default(std::string_view place, const Parameter& parameter, const Json& declared) {
    // A default such as a dtype or a device has no one spelling.
    if (!parameter.default_value || untagged(*parameter.default_value).is_object()) return;
    // Binding reads a value such as "1e-6" as the golden will.
    const Json bound =
        attr_for(parameter, task_, {.attrs = Json::object({{parameter.name, declared}})}).value();
    if (is_same_value(bound, *parameter.default_value)) return;
    report("{} defaults to {} in {}, but to {} in the golden", parameter.name, value_text(bound),
           place, value_text(*parameter.default_value));
  }

  const TaskSpec& task_;
  const Golden* golden_;
  Declarations declared_;
  TaskAudit& audit_;
};

}  // namespace

void check_description(const TaskSpec& task, TaskAudit& audit) {
  std::error_code absent;
  if (fs::file_size(task.directory / "desc.md", absent) == 0 || absent) {
    audit.add_problem("desc.md is missing or empty");
  }
}

void check_agreement(const SelectedTask& task, const std::optional<Golden>& golden,
                     TaskAudit& audit) {
  // One without a signature has no names that could disagree.
  const bool has_names =
      golden && std::ranges::count(golden->parameters, positional_keyword, &Parameter::name) == 0;
  Agreement agreement(task.spec, has_names ? &*golden : nullptr, audit);
  agreement.check_schema();
  agreement.check_inputs_and_attrs();
  for (const OutputSpec& output : task.spec.outputs) {
    if (!output.is_checked()) audit.add_problem("nothing checks the output " + output.name);
  }
  for (const CaseSpec& spec : task.cases) agreement.check_case(spec, false);
  for (const std::string& problem : compare_cases_csv(task.spec)) audit.add_problem(problem);
  // What the loader says of cases.csv is from before --write-csv, and has just been looked at.
  const std::string csv = task.spec.directory / "cases.csv";
  for (const std::string& warning : task.spec.warnings) {
    if (!warning.starts_with(csv)) audit.add_problem(warning);
  }
  agreement.check_space(task.cases);
}

bool is_input(const Parameter& parameter, const TaskSpec& task) {
  return parameter.annotation.empty() ? has_name(task.input_names, parameter.name)
                                      : parameter.annotation.find("Tensor") != std::string::npos;
}

bool is_same_value(const Json& one, const Json& other) { return untagged(one) == untagged(other); }

std::string value_text(const Json& value) {
  return value.is_null() ? "None" : to_text(untagged(value));
}

}  // namespace kb
