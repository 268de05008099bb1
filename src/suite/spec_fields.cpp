#include "suite/spec_fields.hpp"

#include <cmath>

#include "suite/inputs.hpp"
#include "suite/proto.hpp"

namespace kb {
namespace {

Node node_of(const Json& value) {
  if (value.is_string()) return Node::string(value.get_ref<const std::string&>(), 1);
  if (value.is_structured()) {
    std::vector<Node> items;
    for (const auto& [key, item] : value.items()) {
      items.push_back(node_of(item));
      if (value.is_object()) items.back().key = key;
    }
    return Node::collection(value.is_array() ? Node::Type::list : Node::Type::mapping,
                            std::move(items), 1);
  }
  if (value.is_null()) return {};
  if (value.is_boolean()) {
    return {.type = Node::Type::boolean, .text = value.dump(), .number = value == true ? 1.0L : 0};
  }
  const auto number = value.get<long double>();
  return {.type = value.is_number_float() ? Node::Type::real : Node::Type::integer,
          .text = fmt::to_string(number),
          .number = number};
}

std::string text_field(const Json& fields, const char* name) {
  const Json value = fields.value(name, Json());
  return value.is_string() ? value.get<std::string>() : "";
}

std::optional<double> preset_time(const Json& fields, const std::string& name) {
  for (const Json& holder : {fields.value("metadata", Json()), fields}) {
    if (!holder.contains(name) || holder[name].is_null()) continue;
    const Node node = node_of(holder[name]);
    const std::optional<long double> time = number_in(node);
    if (!time || std::isinf(*time)) {
      throw InputError("{} must be microseconds or None, not {}", name, describe(node));
    }
    if (*time > 0) return static_cast<double>(*time);
  }
  return std::nullopt;
}

Json output_fields(const OutputSpec& output) {
  Json fields{{"name", output.name},
              {"dtype", Json::array()},
              {"compare", output.compare},
              {"validate", output.validate}};
  for (const DType dtype : output.dtypes) fields["dtype"].push_back(name_of(dtype));
  if (const auto& rule = output.index_rule) {
    Json& gather = fields["index_gather"] = {{"input", rule->input},
                                             {"dim_attr", rule->dim_attr},
                                             {"distinct", rule->distinct},
                                             {"prefix", rule->prefix}};
    if (!rule->keepdim_attr.empty()) gather["keepdim_attr"] = rule->keepdim_attr;
    if (!rule->value_output.empty()) gather["value_output"] = rule->value_output;
    if (!rule->value_reduce.empty()) gather["value_reduce"] = rule->value_reduce;
  }
  return fields;
}

/// One item per input: null, what `pick` gives for a tensor, or an array of those for a list.
Json per_input(const CaseSpec& spec, Json (*pick)(const TensorRecipe&)) {
  Json items = Json::array();
  for (const InputSpec& input : spec.inputs) {
    Json members = Json::array();
    for (const TensorRecipe& recipe : input.tensors) members.push_back(pick(recipe));
    if (input.form == InputSpec::Form::list) {
      items.push_back(members);
    } else {
      items.push_back(members.empty() ? Json() : members.front());
    }
  }
  return items;
}

Json interval_listing(const Interval& interval) {
  return Json::array({static_cast<double>(interval.low), static_cast<double>(interval.high)});
}

Json range_listing(const TensorRecipe& recipe) {
  if (const auto* interval = std::get_if<Interval>(&recipe.range))
    return interval_listing(*interval);
  if (const auto* normal = std::get_if<NormalRange>(&recipe.range)) {
    return {{"name", "nd"},
            {"mean", interval_listing(normal->mean)},
            {"std", interval_listing(normal->deviation)}};
  }
  return nullptr;
}

}  // namespace

TaskSpec task_from_fields(const Json& fields) {
  TaskSpec task{.id = fields.at("task_id"), .definition = fields};
  task.name = task.function_name = task.id;
  try {
    // The fields of a subclass are not misspellings of a proto's keys.
    Json proto = Json::object();
    for (const char* key : {"name", "schema", "category", "description", "difficulty", "inputs",
                            "outputs", "attrs", "precision_thresholds"}) {
      proto[key] = fields.value(key, Json());
    }
    read_operator(node_of(proto), task);
  } catch (const Malformed& fault) {
    task.error = fmt::format("task {}: {}", task.id, fault.what());
  }
  return task;
}

std::vector<InputSpec> inputs_from_fields(const Json& fields,
                                          const std::vector<std::string>& input_names) {
  const Json dtypes = fields.value("dtypes", Json());
  try {
    return read_inputs(node_of({{"input_shape", fields.value("input_shapes", Json::array())},
                                {"dtype", dtypes.empty() ? Json("float32") : dtypes},
                                {"value_range", fields.value("value_ranges", Json())}}),
                       input_names);
  } catch (const Malformed& fault) {
    throw InputError("{}", fault.what());
  }
}

CaseSpec case_from_fields(const TaskSpec& task, const Json& fields) {
  CaseSpec spec{.id = fields.at("case_id"), .number = fields.at("case_num"), .definition = fields};
  try {
    spec.note = text_field(fields, "note");
    if (const std::string error = text_field(fields, "error"); !error.empty()) {
      throw InputError("{}", error);
    }
    const Json attrs = fields.value("attrs", Json());
    if (!attrs.is_null() && !attrs.is_object()) throw InputError("attrs must be a dict");
    if (attrs.is_object()) spec.attrs = attrs;
    spec.inputs = inputs_from_fields(fields, task.input_names);
    spec.anchors = {preset_time(fields, "baseline_perf_us"), preset_time(fields, "t_hw_us")};
  } catch (const InputError& error) {
    spec.error = fmt::format("case {}: {}", spec.id, error.what());
  }
  return spec;
}

std::map<std::string, double> thresholds_from_fields(const Json& fields) {
  const Node node = node_of(fields.at("precision_thresholds"));
  if (!node.is_null() && !node.is_mapping())
    throw InputError("precision_thresholds must be a dict");
  try {
    return read_thresholds(node);
  } catch (const Malformed& fault) {
    throw InputError("{}", fault.what());
  }
}

Json task_fields(const TaskSpec& task) {
  if (!task.definition.is_null()) return task.definition;
  Json fields{{"task_id", task.id},
              {"name", task.name},
              {"description", task.description},
              {"rel_path", task.id},
              {"difficulty", fmt::format("L{}", task.level)},
              {"category", task.category},
              {"schema", task.schema},
              {"inputs", Json::array()},
              {"outputs", Json::array()},
              {"attrs", Json::array()},
              {"precision_thresholds", task.thresholds}};
  for (const std::string& name : task.input_names) fields["inputs"].push_back({{"name", name}});
  for (const OutputSpec& output : task.outputs) fields["outputs"].push_back(output_fields(output));
  for (const auto& [name, value] : task.attr_defaults.items()) {
    fields["attrs"].push_back({{"name", name}, {"default", value}});
  }
  return fields;
}

Json case_fields(const TaskSpec& task, const CaseSpec& spec) {
  if (!spec.definition.is_null()) return spec.definition;
  Json fields{{"case_id", spec.id},  {"case_num", spec.number},
              {"rel_path", task.id}, {"operator", task.name},
              {"attrs", spec.attrs}, {"note", spec.note},
              {"error", spec.error}, {"metadata", {{"task_id", task.id}}}};
  fields.update(input_fields(spec));
  return fields;
}

Json input_fields(const CaseSpec& spec) {
  return {
      {"input_shapes", per_input(spec, [](const TensorRecipe& it) { return Json(it.shape); })},
      {"dtypes", per_input(spec, [](const TensorRecipe& it) { return Json(name_of(it.dtype)); })},
      {"value_ranges", per_input(spec, range_listing)}};
}

}  // namespace kb
