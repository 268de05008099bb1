#include "suite/cases.hpp"

#include <algorithm>
#include <cctype>

#include "base/text.hpp"
#include "suite/inputs.hpp"
#include "suite/look_alikes.hpp"
#include "suite/scalar.hpp"
#include "suite/yaml.hpp"

namespace kb {
namespace {

std::optional<int64_t> case_number(const Node& entry) {
  const Node* id = entry.find("case_id");
  const std::optional<int64_t> number = id ? integer_in(*id) : std::nullopt;
  return number >= 0 ? number : std::nullopt;
}

/// In `[4,096]` and `[0,05]` a comma has split one number in two, and YAML reads `010` as 8.
void check_digits(const Node& node) {
  for (const Node& item : node.items()) check_digits(item);
  std::string_view digits = node.text;
  if (digits.starts_with('-')) digits.remove_prefix(1);
  const bool is_padded = digits.size() > 1 && digits.starts_with('0') &&
                         digits.find_first_not_of("0123456789") == std::string_view::npos;
  // Unless it is in quotes, YAML takes it for text only if it is no octal number.
  if (node.type == Node::Type::string && digits.find_first_of("89") == std::string_view::npos)
    return;
  // As the value of a key, it is fine if it is text or reads the same in both bases.
  if (!is_padded || (!node.key.empty() && (node.type == Node::Type::string ||
                                           node.number == spelled_number(node.text, 0)->number))) {
    return;
  }
  throw Malformed(node.line,
                  "{} has a leading zero; write numbers without one, with a decimal point and "
                  "no thousands separator",
                  node.text);
}

/// Any text is a valid attr, so these slips would reach the golden or leave its default in force.
void check_attr(const Node& node) {
  const auto is_name_part = [](unsigned char it) { return std::isalnum(it) || it == '_'; };
  if (is_mistyped_ascii(node.key) || is_mistyped_ascii(node.text)) {
    throw Malformed(node.line, "attrs: '{}' is not ASCII",
                    is_mistyped_ascii(node.key) ? node.key : node.text);
  }
  // What YAML makes of {eps: 0,5}, {dims: (1, 2)} and {dim=1}.
  if (node.is_null() && node.text.empty() && !node.key.empty() &&
      (number_in(Node::string(node.key, 0)) || !std::ranges::all_of(node.key, is_name_part))) {
    throw Malformed(node.line,
                    "attrs: '{}' has no value; write 'name: value', with a decimal point and with "
                    "lists in [ ]",
                    node.key);
  }
  for (const Node& item : node.items()) check_attr(item);
}

Json read_attrs(const Node& entry) {
  const Node* attrs = entry.find("attrs");
  if (!attrs) return Json::object();
  check_attr(attrs->as_mapping());
  return to_json(*attrs);
}

/// An attr that has lost its indentation, or has a column of its own, would be ignored.
void check_stray_attrs(const TaskSpec& task, const Node& entry, const Json& attrs) {
  for (const Node& item : entry.items()) {
    if (task.attr_defaults.contains(item.key) && !attrs.contains(item.key) &&
        !holds_literals(to_lower(item.key)) && !is_spelt_as(item.key, {"operator", "note"})) {
      throw Malformed(item.line, "the attr '{}' must stand inside attrs", item.key);
    }
  }
}

void read_case(const TaskSpec& task, const Node& entry, CaseSpec& spec) {
  check_all_keys(entry);
  check_case_keys(entry);
  for (const Node& item : entry.items()) {
    if (holds_literals(to_lower(item.key))) check_digits(item);
  }
  if (const Node& id = entry.require("case_id"); !case_number(entry)) {
    throw Malformed(id.line, "case_id must be a whole number from 0 up, not {}", describe(id));
  }
  if (const Node* note = entry.find("note")) spec.note = note->text;
  const Node* name = entry.find("operator");
  if (name && !equal_ignoring_case(trim(name->as_text()), task.name)) {
    throw Malformed(name->line, "operator is {}, but proto.yaml names '{}'", describe(*name),
                    task.name);
  }
  spec.attrs = read_attrs(entry);
  check_stray_attrs(task, entry, spec.attrs);
  spec.inputs = read_inputs(entry, task.input_names);
}

}  // namespace

bool holds_literals(std::string_view key) {
  return is_spelt_as(key, {"case_id", "input_shape", "dtype", "attrs", "value_range"});
}

void check_case_keys(const Node& entry) {
  check_spelling(entry, {"case_id", "input_shape", "dtype", "attrs", "value_range"});
  // These two are optional, so another name for either would silently give the default.
  const auto refuse_other_names = [&](std::string_view name,
                                      std::initializer_list<std::string_view> others) {
    const auto is_right = [&](const Node& it) { return equal_ignoring_case(it.key, name); };
    if (std::ranges::any_of(entry.items(), is_right)) return;
    for (const Node& item : entry.items()) {
      if (!is_spelt_as(to_lower(item.key), others)) continue;
      throw Malformed(item.line, "unknown key '{}'; did you mean '{}'?", item.key, name);
    }
  };
  refuse_other_names("attrs", {"attr", "attribute", "attributes", "属性", "算子属性"});
  refuse_other_names("value_range", {"range", "ranges", "input_range", "input_ranges", "data_range",
                                     "范围", "取值范围", "数据范围", "数值范围"});
}

void CaseList::add(const Node& entry, const std::optional<Malformed>& fault) {
  const size_t position = cases_.size() + 1;
  const std::optional<int64_t> number = case_number(entry);
  const bool is_first = number && line_of_number_.try_emplace(*number, entry.line).second;
  CaseSpec& spec = cases_.emplace_back();
  spec.number = number.value_or(-1);
  // Ids stay unique, since records are kept by them.
  spec.id = is_first ? fmt::format("{}_{}", task_.id, *number)
                     : fmt::format("{}_entry{}", task_.id, position);
  const auto record = [&](const Malformed& cause) {
    spec.error = cause.in(
        file_, number ? fmt::format("case {}", *number) : fmt::format("entry {}", position));
  };
  if (fault) return record(*fault);
  if (number && !is_first) {
    return record({entry.line, "this case_id is taken by line {}", line_of_number_.at(*number)});
  }
  try {
    read_case(task_, entry, spec);
  } catch (const Malformed& cause) {
    record(cause);
  }
}

std::vector<CaseSpec> CaseList::take() {
  if (cases_.empty()) throw InputError("{}: holds no cases", file_.string());
  return std::move(cases_);
}

std::vector<CaseSpec> read_yaml_cases(const TaskSpec& task, const fs::path& file) {
  try {
    const Node root = parse_yaml(read_bounded(file));
    check_own_keys(root);
    if (!root.is_mapping()) throw Malformed(root.line, "expected a list under the key 'cases'");
    check_spelling(root, {"cases"});
    CaseList cases(task, file);
    for (const Node& entry : root.require("cases").as_list().items()) cases.add(entry);
    return cases.take();
  } catch (const Malformed& fault) {
    throw InputError("{}", fault.in(file));
  }
}

}  // namespace kb
