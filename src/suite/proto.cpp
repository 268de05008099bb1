#include "suite/proto.hpp"

#include <algorithm>
#include <cctype>
#include <unordered_set>

#include "base/text.hpp"
#include "suite/inputs.hpp"
#include "suite/scalar.hpp"
#include "suite/yaml.hpp"

namespace kb {
namespace {

std::string text_or_empty(const Node& mapping, std::string_view key) {
  const Node* entry = mapping.find(key);
  return entry ? std::string(trim(entry->text)) : "";
}

std::span<const Node> list_or_empty(const Node& mapping, std::string_view key) {
  const Node* entry = mapping.find(key);
  return entry ? entry->as_list().items() : std::span<const Node>();
}

bool flag_or(const Node& mapping, std::string_view key, bool fallback) {
  const Node* entry = mapping.find(key);
  return entry ? entry->as_bool() : fallback;
}

/// The identifier before the first parenthesis, so that "ns::f(...)" gives "f".
std::string schema_function(const Node& schema) {
  const std::string& text = schema.as_text();
  const std::string_view head = trim(std::string_view(text).substr(0, text.find('(')));
  const auto before = std::find_if(head.rbegin(), head.rend(), [](unsigned char letter) {
    return !std::isalnum(letter) && letter != '_';
  });
  std::string name(before.base(), head.end());
  if (name.empty() || (name != head && text.find('(') == std::string::npos)) {
    throw Malformed(schema.line, "schema must begin with 'function_name(', not {}",
                    describe(schema));
  }
  return name;
}

int level_of(std::string_view difficulty) {
  const std::string text = to_lower(difficulty);
  return text.size() == 2 && text >= "l1" && text <= "l5" ? text[1] - '0' : 1;
}

std::vector<std::string> tensor_names(std::span<const Node> tensors) {
  std::vector<std::string> names;
  std::unordered_set<std::string_view> seen;
  for (const Node& tensor : tensors) {
    const Node& name = tensor.require("name");
    if (!seen.insert(name.as_text()).second) {
      throw Malformed(name.line, "the name {} is given twice", describe(name));
    }
    names.push_back(name.text);
  }
  return names;
}

IndexRule read_index_rule(const Node& node, const std::vector<std::string>& output_names) {
  check_spelling(node, {"input", "dim_attr", "value_output", "value_reduce", "keepdim_attr",
                        "distinct", "prefix"});
  IndexRule rule{.input = node.require("input").as_text(),
                 .distinct = flag_or(node, "distinct", false),
                 .prefix = flag_or(node, "prefix", false)};
  if (const Node* attr = node.find("dim_attr")) rule.dim_attr = attr->as_text();
  if (const Node* attr = node.find("keepdim_attr")) rule.keepdim_attr = attr->as_text();
  const Node* output = node.find("value_output");
  const Node* reduce = node.find("value_reduce");
  if (!output == !reduce) {
    throw Malformed(node.line, "index_gather needs exactly one of value_output and value_reduce");
  }
  if (output) {
    rule.value_output = output->as_text();
    if (std::ranges::count(output_names, rule.value_output) == 0) {
      throw Malformed(output->line, "value_output {} is none of the outputs ({})",
                      describe(*output), join(output_names));
    }
  } else {
    rule.value_reduce = to_lower(reduce->text);
    if (rule.value_reduce != "amax" && rule.value_reduce != "amin") {
      throw Malformed(reduce->line, "value_reduce must be amax or amin, not {}", describe(*reduce));
    }
  }
  return rule;
}

OutputSpec read_output(const Node& node, const std::vector<std::string>& output_names) {
  check_spelling(node, {"compare", "index_gather", "validate"});
  OutputSpec output{.name = node.require("name").text, .compare = flag_or(node, "compare", true)};
  output.validate = flag_or(node, "validate", false);
  if (const Node* dtypes = node.find("dtype")) {
    for (const Node& name : dtypes->is_list() ? dtypes->items() : std::span(dtypes, 1)) {
      if (const auto dtype = dtype_named(name.text)) output.dtypes.push_back(*dtype);
    }
  }
  if (const Node* rule = node.find("index_gather")) {
    if (rule->type != Node::Type::boolean) {
      output.index_rule = read_index_rule(*rule, output_names);
    } else if (rule->as_bool()) {
      // Indices that may tie, with nothing to check them against.
      output.compare = false;
    }
  }
  return output;
}

/// `attrs` is documentation but for its defaults, so nothing in its layout is an error.
void read_declared_attrs(const Node& attrs, TaskSpec& task) {
  std::unordered_set<std::string> seen;
  for (const Node& attr : attrs.items()) {
    const std::string name = attrs.is_mapping() ? attr.key : text_or_empty(attr, "name");
    task.attr_names.push_back(name);
    const auto value = std::ranges::find_if(
        attr.items(), [](const Node& it) { return equal_ignoring_case(it.key, "default"); });
    if (name.empty() || value == attr.items().end() || !seen.insert(name).second) continue;
    append_entry(task.attr_defaults, name, value->text == "None" ? Json() : to_json(*value));
  }
}

}  // namespace

std::map<std::string, double> read_thresholds(const Node& node) {
  check_spelling(node, {"float16", "bfloat16", "float32", "float64", "atol", "rtol"});
  std::map<std::string, double> thresholds;
  for (const Node& entry : node.items()) {
    const std::optional<long double> value = number_in(entry);
    if (!(value >= 0)) {
      throw Malformed(entry.line, "the threshold for {} must be a number from 0 up, not {}",
                      entry.key, describe(entry));
    }
    const std::optional<DType> dtype = dtype_named(entry.key);
    const std::string key = dtype ? std::string(name_of(*dtype)) : to_lower(entry.key);
    if (thresholds.emplace(key, *value).first->second != static_cast<double>(*value)) {
      throw Malformed(entry.line, "the threshold for {} is given twice", key);
    }
  }
  return thresholds;
}

void read_operator(const Node& node, TaskSpec& task) {
  check_spelling(node,
                 {"name", "schema", "difficulty", "inputs", "outputs", "precision_thresholds"});
  task.name = trim(node.require("name").as_text());
  task.function_name = to_lower(task.name);
  task.category = text_or_empty(node, "category");
  task.description = text_or_empty(node, "description");
  task.level = level_of(text_or_empty(node, "difficulty"));
  task.schema = text_or_empty(node, "schema");
  if (const Node* schema = node.find("schema");
      schema && !(schema->is_scalar() && task.schema.empty())) {
    task.function_name = schema_function(*schema);
  }
  task.input_names = tensor_names(list_or_empty(node, "inputs"));
  const std::span<const Node> outputs = list_or_empty(node, "outputs");
  const std::vector<std::string> output_names = tensor_names(outputs);
  for (const Node& output : outputs) task.outputs.push_back(read_output(output, output_names));
  if (const Node* attrs = node.find("attrs")) read_declared_attrs(*attrs, task);
  if (const Node* given = node.find("precision_thresholds"))
    task.thresholds = read_thresholds(*given);
}

void read_proto(const fs::path& file, TaskSpec& task) {
  const Node root = read_yaml(file);
  try {
    if (!root.is_mapping())
      throw Malformed(root.line, "expected a mapping under the key 'operator'");
    check_spelling(root, {"operator"});
    read_operator(root.require("operator"), task);
    for (const Node& entry : root.items()) {
      if (is_spelt_as(entry.key,
                      {"schema", "inputs", "outputs", "attrs", "precision_thresholds"})) {
        task.warnings.push_back(
            Malformed(entry.line, "{} is ignored; indent it under operator", entry.key).in(file));
      }
    }
  } catch (const Malformed& fault) {
    throw InputError("{}", fault.in(file));
  }
}

}  // namespace kb
