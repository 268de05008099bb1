#include "audit/cases_sheet.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "suite/binding.hpp"
#include "suite/cases.hpp"
#include "suite/yaml.hpp"

namespace kb {
namespace {

/// JSON on one line, with blanks. It has no Inf or NaN, so those are spelt in strings.
std::string literal_text(const Node& node) {
  if (node.type == Node::Type::real && !std::isfinite(node.number)) {
    return fmt::format("\"{}\"", node.number);
  }
  if (node.is_scalar()) return to_text(to_json(node));
  std::vector<std::string> items;
  for (const Node& item : node.items()) {
    items.push_back((node.is_list() ? "" : to_text(item.key) + ": ") + literal_text(item));
  }
  return node.is_list() ? "[" + join(items) + "]" : "{" + join(items) + "}";
}

std::string csv_line(const std::vector<std::string>& cells) {
  std::vector<std::string> fields;
  for (const std::string& cell : cells) {
    const std::vector<std::string_view> parts = split(cell, '"');
    const bool is_plain = cell.find_first_of(",\"\r\n") == std::string::npos;
    fields.push_back(is_plain ? cell : '"' + join({parts.begin(), parts.end()}, "\"\"") + '"');
  }
  return join(fields, ",") + "\n";
}

std::string sheet_of(std::span<const Node> entries) {
  std::vector<std::string> columns;
  for (const Node& entry : entries) {
    for (const Node& item : entry.as_mapping().items()) {
      if (std::ranges::count(columns, item.key) == 0) columns.push_back(item.key);
    }
  }
  std::string sheet = csv_line(columns);
  for (const Node& entry : entries) {
    std::vector<std::string> cells;
    for (const std::string& column : columns) {
      const Node* item = entry.find(column);
      const bool is_text = column == "operator" || column == "note";
      cells.push_back(item == nullptr ? "" : is_text ? item->text : literal_text(*item));
    }
    sheet += csv_line(cells);
  }
  return sheet;
}

/// The same for two spellings of one case.
std::string meaning_of(const CaseSpec& spec) {
  std::string text = describe_inputs(spec);
  const auto add = [&](const Interval& it) { text += fmt::format(" {} {}", it.low, it.high); };
  for (const InputSpec& input : spec.inputs) {
    for (const TensorRecipe& recipe : input.tensors) {
      text += ';';
      if (const auto* interval = std::get_if<Interval>(&recipe.range)) add(*interval);
      if (const auto* normal = std::get_if<NormalRange>(&recipe.range)) {
        add(normal->mean);
        add(normal->deviation);
      }
    }
  }
  const Json attrs = bind_get_output({}, spec, {});
  std::map<std::string, std::string> sorted;
  for (const auto& [name, value] : attrs.items()) sorted[name] = to_text(value);
  return fmt::format("{} {} {}", text, to_text(sorted), trim(spec.note));
}

}  // namespace

void write_cases_csv(const fs::path& directory) {
  const fs::path file = directory / "cases.yaml";
  const Node root = read_yaml(file);
  try {
    write_file(directory / "cases.csv", sheet_of(root.require("cases").as_list().items()));
  } catch (const Malformed& fault) {
    throw InputError("{}", fault.in(file));
  }
}

std::vector<std::string> compare_cases_csv(const TaskSpec& task) {
  const fs::path yaml = task.directory / "cases.yaml";
  const fs::path csv = task.directory / "cases.csv";
  if (!fs::exists(yaml) || !fs::exists(csv)) return {};
  std::vector<std::string> problems;
  // By case number: what each of the two files says.
  std::map<int64_t, std::pair<std::string, std::string>> meanings;
  try {
    for (const CaseSpec& spec : read_yaml_cases(task, yaml)) {
      meanings[spec.number].first = meaning_of(spec);
    }
    for (const CaseSpec& spec : read_csv_cases(task, csv)) {
      meanings[spec.number].second = meaning_of(spec);
      if (!spec.error.empty()) problems.push_back(spec.error);
    }
  } catch (const InputError& error) {
    return {error.what()};
  }
  std::vector<std::string> differing;
  for (const auto& [number, both] : meanings) {
    if (both.first != both.second) differing.push_back(std::to_string(number));
  }
  if (!differing.empty()) {
    problems.push_back(
        fmt::format("cases.csv differs from cases.yaml in case {}; --write-csv makes it anew",
                    join(differing)));
  }
  return problems;
}

}  // namespace kb
