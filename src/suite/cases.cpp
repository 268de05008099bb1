#include "suite/cases.hpp"

#include "base/text.hpp"
#include "suite/inputs.hpp"
#include "suite/yaml.hpp"

namespace kb {
namespace {

std::optional<int64_t> case_number(const Node& entry) {
  const Node* id = entry.find("case_id");
  const std::optional<int64_t> number = id ? integer_in(*id) : std::nullopt;
  return number >= 0 ? number : std::nullopt;
}

Json read_attrs(const Node& entry) {
  const Node* attrs = entry.find("attrs");
  return attrs ? to_json(attrs->as_mapping()) : Json::object();
}

void read_case(const TaskSpec& task, const Node& entry, CaseSpec& spec) {
  check_all_keys(entry);
  check_case_keys(entry);
  if (const Node& id = entry.require("case_id"); !case_number(entry)) {
    throw Malformed(id.line, "case_id must be a whole number from 0 up, not {}", describe(id));
  }
  if (const Node* note = entry.find("note")) spec.note = note->text;
  const Node* name = entry.find("operator");
  if (name && to_lower(name->as_text()) != to_lower(task.name)) {
    throw Malformed(name->line, "operator is {}, but proto.yaml names '{}'", describe(*name),
                    task.name);
  }
  spec.attrs = read_attrs(entry);
  spec.inputs = read_inputs(entry, task.input_names);
}

}  // namespace

void check_case_keys(const Node& entry) {
  check_spelling(entry, {"case_id", "input_shape", "dtype", "attrs", "value_range"});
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
    const Node root = parse_yaml(read_document(file));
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
