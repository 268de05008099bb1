#include "suite/binding.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <unordered_set>

#include "base/text.hpp"
#include "suite/scalar.hpp"

namespace kb {
namespace {

using Parameters = std::vector<const Parameter*>;

/// Whether the annotation has `word` as a whole word: "str", but not "Stream" or "strides".
bool mentions(const Parameter& parameter, std::string_view word) {
  std::string text = parameter.annotation;
  std::ranges::replace_if(text, [](unsigned char c) { return !std::isalnum(c) && c != '_'; }, ' ');
  return std::ranges::count(split(text, ' '), word) > 0;
}

bool is_annotated_tensor(const Parameter& parameter) {
  return parameter.annotation.find("Tensor") != std::string::npos;
}

bool takes_list(const Parameter& parameter) {
  return std::ranges::any_of(std::array{"List", "list", "Sequence", "Tuple", "tuple"},
                             [&](const char* word) { return mentions(parameter, word); });
}

bool takes_none(const Parameter& parameter) {
  return mentions(parameter, "Optional") || mentions(parameter, "None") ||
         mentions(parameter, "NoneType");
}

bool takes_text(const Parameter& parameter) {
  return mentions(parameter, "str") && !mentions(parameter, "float");
}

Json tagged(const Json& value, bool keeps_text) {
  if (value.is_string() && !keeps_text) {
    const std::optional<Node> number = spelled_number(value.get_ref<const std::string&>(), 0);
    return number ? tagged(to_json(*number), keeps_text) : value;
  }
  if (value.is_number_float() && !std::isfinite(value.get<double>())) {
    const double number = value.get<double>();
    return {{"float", std::isnan(number) ? "nan" : number > 0 ? "inf" : "-inf"}};
  }
  if (value.is_array()) {
    Json items = Json::array();
    for (const Json& item : value) items.push_back(tagged(item, keeps_text));
    return items;
  }
  if (!value.is_object()) return value;
  Json entries = Json::object();
  for (const auto& [key, item] : value.items())
    append_entry(entries, key, tagged(item, keeps_text));
  return {{"dict", std::move(entries)}};
}

/// An attr as the parameter takes it. To Python the text "false" would be true.
Json tagged_for(const Parameter& parameter, const Json& value) {
  if (value.is_string() && mentions(parameter, "bool") && !mentions(parameter, "str")) {
    const Node word = resolve_plain_scalar(to_lower(value.get<std::string>()), 0);
    if (word.type == Node::Type::boolean) return word.as_bool();
  }
  return tagged(value, takes_text(parameter));
}

/// False for a default such as a tensor, a function or a device, which only its own process has.
bool is_portable(const Json& value) {
  if (value.is_array()) return std::ranges::all_of(value, is_portable);
  if (value.contains("dict")) return std::ranges::all_of(value["dict"], is_portable);
  if (value.contains("tuple")) return is_portable(value["tuple"]);
  return !value.contains("opaque") && !value.contains("tensor");
}

/// Adds the attrs whose names are not `taken`, as the golden will see them.
void add_hook_attrs(const TaskSpec& task, const CaseSpec& spec,
                    const std::vector<Parameter>& golden, std::unordered_set<std::string> taken,
                    Json& keywords) {
  const auto add = [&](const std::string& name, const Json& value) {
    const auto parameter = std::ranges::find(golden, name, &Parameter::name);
    if (!taken.insert(name).second) return;
    append_entry(keywords, name,
                 parameter == golden.end() ? tagged(value, false) : tagged_for(*parameter, value));
  };
  for (const auto& [name, value] : spec.attrs.items()) add(name, value);
  // A default of None is left out, so that it does not displace the hook's own.
  for (const Parameter& parameter : golden) {
    if (!parameter.default_value || !taken.insert(parameter.name).second) continue;
    const Json& value = *parameter.default_value;
    if (!value.is_null() && is_portable(value)) keywords[parameter.name] = value;
  }
  for (const auto& [name, value] : task.attr_defaults.items()) {
    if (!value.is_null()) add(name, value);
  }
}

/// Those annotated as tensors. If they are too few for the entries, also those without an
/// annotation that the proto names as inputs; or, if it names none, the first that are no attrs.
Parameters tensor_parameters(const TaskSpec& task, const CaseSpec& spec,
                             const std::vector<Parameter>& golden, size_t entry_count) {
  const auto annotated = static_cast<size_t>(std::ranges::count_if(golden, is_annotated_tensor));
  Parameters tensors;
  if (task.input_names.empty() && annotated < entry_count) {
    for (const Parameter& parameter : golden) {
      if (tensors.size() < entry_count && !spec.attrs.contains(parameter.name)) {
        tensors.push_back(&parameter);
      }
    }
    return tensors;
  }
  for (const Parameter& parameter : golden) {
    const bool is_named_input = parameter.annotation.empty() &&
                                std::ranges::count(task.input_names, parameter.name) > 0 &&
                                !spec.attrs.contains(parameter.name);
    if (is_annotated_tensor(parameter) || (is_named_input && annotated < entry_count)) {
      tensors.push_back(&parameter);
    }
  }
  return tensors;
}

[[noreturn]] void throw_misfit(const TaskSpec& task, const CaseSpec& spec, std::string_view cause) {
  const std::string where =
      task.definition.is_null() ? (task.directory / "golden.py").string() : "task " + task.id;
  throw InputError("{}: case {}: {}", where, spec.number, cause);
}

/// An attr that names no parameter is dropped, so one in the wrong letter case would silently leave
/// the default in force. One that the proto spells so may be meant for a hook.
void check_letter_case(const TaskSpec& task, const CaseSpec& spec,
                       const std::vector<Parameter>& golden, const std::string& parameter) {
  if (spec.attrs.contains(parameter)) return;
  for (const auto& attr : spec.attrs.items()) {
    const std::string& name = attr.key();
    if (equal_ignoring_case(name, parameter) && !task.attr_defaults.contains(name) &&
        std::ranges::count(task.attr_names, name) == 0 &&
        std::ranges::count(golden, name, &Parameter::name) == 0) {
      throw_misfit(task, spec,
                   fmt::format("unknown attr '{}'; did you mean '{}'?", name, parameter));
    }
  }
}

bool takes_positions(const std::vector<Parameter>& golden) {
  return golden.size() == 1 && golden.front().name == positional_keyword;
}

/// The proto's or, if it has none, the golden's.
std::vector<std::string> names_of_inputs(const TaskSpec& task, const CaseSpec& spec,
                                         const std::vector<Parameter>& golden) {
  std::vector<std::string> names = task.input_names;
  if (!names.empty() || takes_positions(golden)) return names;
  for (const Parameter* parameter : tensor_parameters(task, spec, golden, spec.inputs.size())) {
    names.push_back(parameter->name);
  }
  return names;
}

/// An input that the proto declares may go unused; any other is a mistake.
void check_unused_entries(const TaskSpec& task, const CaseSpec& spec, const Json& entries,
                          size_t first_unused) {
  for (size_t i = std::max(first_unused, task.input_names.size()); i < entries.size(); ++i) {
    if (entries[i].is_null()) continue;
    throw_misfit(task, spec, fmt::format("the golden has no tensor parameter for input {}", i + 1));
  }
}

Json bind_by_name(const TaskSpec& task, const CaseSpec& spec, const Parameters& tensors,
                  const Json& entries) {
  Json bound = Json::object();
  for (const Parameter* parameter : tensors) {
    const auto position = static_cast<size_t>(std::ranges::find(task.input_names, parameter->name) -
                                              task.input_names.begin());
    if (position < entries.size()) bound[parameter->name] = entries[position];
  }
  check_unused_entries(task, spec, entries, 0);
  return bound;
}

Json bind_in_order(const TaskSpec& task, const CaseSpec& spec, const Parameters& tensors,
                   const Json& entries) {
  Json bound = Json::object();
  const auto bind_next = [&](const Json& entry) {
    const Parameter& parameter = *tensors[bound.size()];
    bound[parameter.name] =
        entry.is_object() && takes_list(parameter) ? Json::array({entry}) : entry;
  };
  size_t used = 0;
  for (; used < entries.size() && bound.size() < tensors.size(); ++used) {
    const Json& entry = entries[used];
    const Parameter& next = *tensors[bound.size()];
    if (!entry.is_array() || next.annotation.empty() || takes_list(next) || next.default_value ||
        takes_none(next)) {
      bind_next(entry);
    } else if (entry.size() <= tensors.size() - bound.size()) {
      for (const Json& member : entry) bind_next(member);
    } else {
      throw_misfit(task, spec,
                   fmt::format("a list of {} tensors does not fit the parameters from '{}' on",
                               entry.size(), next.name));
    }
  }
  check_unused_entries(task, spec, entries, used);
  return bound;
}

Json bind_tensors(const TaskSpec& task, const CaseSpec& spec, const Parameters& tensors,
                  const Json& entries, EntrySource source) {
  if (source == EntrySource::drawn) {
    const bool by_name = !task.input_names.empty() &&
                         std::ranges::all_of(tensors, &std::string::empty, &Parameter::annotation);
    return (by_name ? bind_by_name : bind_in_order)(task, spec, tensors, entries);
  }
  Json bound = Json::object();
  for (size_t i = 0; i < tensors.size(); ++i) {
    bound[tensors[i]->name] = i < entries.size() ? entries[i] : Json();
  }
  return bound;
}

}  // namespace

Json tagged_value(const Json& value) { return tagged(value, true); }

std::optional<Json> attr_for(const Parameter& parameter, const TaskSpec& task,
                             const CaseSpec& spec) {
  const std::string& name = parameter.name;
  if (spec.attrs.contains(name)) return tagged_for(parameter, spec.attrs.at(name));
  if (parameter.default_value) return parameter.default_value;
  if (!task.attr_defaults.contains(name)) return std::nullopt;
  return tagged_for(parameter, task.attr_defaults.at(name));
}

Json input_entries(const CaseSpec& spec) {
  Json entries = Json::array();
  size_t position = 0;
  for (const InputSpec& input : spec.inputs) {
    Json members = Json::array();
    while (members.size() < input.tensors.size()) members.push_back({{"tensor", position++}});
    switch (input.form) {
      case InputSpec::Form::none: entries.push_back(nullptr); break;
      case InputSpec::Form::tensor: entries.push_back(members.at(0)); break;
      case InputSpec::Form::list: entries.push_back(std::move(members)); break;
    }
  }
  return entries;
}

Json bind_get_input(const TaskSpec& task, const CaseSpec& spec,
                    const std::vector<Parameter>& golden) {
  const std::vector<std::string> names = names_of_inputs(task, spec, golden);
  const Json entries = input_entries(spec);
  Json keywords = Json::object();
  for (size_t i = 0; i < names.size(); ++i) {
    keywords[names[i]] = i < entries.size() ? entries[i] : Json();
  }
  add_hook_attrs(task, spec, golden, {names.begin(), names.end()}, keywords);
  keywords.emplace("skip2_exist", true);
  return keywords;
}

Json bind_get_output(const TaskSpec& task, const CaseSpec& spec,
                     const std::vector<Parameter>& golden) {
  std::unordered_set<std::string> names;
  for (const OutputSpec& output : task.outputs) names.insert(output.name);
  Json keywords = Json::object();
  add_hook_attrs(task, spec, golden, std::move(names), keywords);
  return keywords;
}

Json bind_call(const TaskSpec& task, const CaseSpec& spec, const std::vector<Parameter>& golden,
               const Json& entries, EntrySource source) {
  if (!entries.is_array()) throw_misfit(task, spec, "get_input must return a list or a tuple");
  if (takes_positions(golden)) {
    Json keywords{{positional_keyword, entries}};
    add_hook_attrs(task, spec, golden, {positional_keyword}, keywords);
    return keywords;
  }
  const Parameters tensors = tensor_parameters(task, spec, golden, entries.size());
  const Json bound = bind_tensors(task, spec, tensors, entries, source);
  Json keywords = Json::object();
  for (const Parameter& parameter : golden) {
    const bool is_tensor = std::ranges::count(tensors, &parameter) > 0;
    std::optional<Json> value;
    if (!is_tensor) {
      check_letter_case(task, spec, golden, parameter.name);
      value = attr_for(parameter, task, spec);
      // Each function then takes its own default.
      if (value && !is_portable(*value)) continue;
    } else if (bound.contains(parameter.name)) {
      value = bound.at(parameter.name);
    } else if (parameter.default_value) {
      continue;
    } else if (takes_none(parameter)) {
      value = Json();
    }
    if (!value) {
      throw_misfit(task, spec,
                   fmt::format("the case has no {} for the parameter '{}', which has no default",
                               is_tensor ? "input" : "attr", parameter.name));
    }
    keywords[parameter.name] = std::move(*value);
  }
  return keywords;
}

}  // namespace kb
