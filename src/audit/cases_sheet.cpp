#include "audit/cases_sheet.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "suite/cases.hpp"
#include "suite/cases_copy.hpp"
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

/// A spreadsheet would take it for a formula. Our reader drops the blank.
std::string as_plain_text(const std::string& text) {
  return text.find_first_of("=+-@") == 0 ? " " + text : text;
}

std::string sheet_of(std::span<const Node> entries) {
  std::vector<std::string> columns;
  for (const Node& entry : entries) {
    for (const Node& item : entry.as_mapping().items()) {
      std::string column = as_plain_text(to_lower(item.key));
      if (std::ranges::count(columns, column) == 0) columns.push_back(std::move(column));
    }
  }
  std::string sheet = csv_line(columns);
  for (const Node& entry : entries) {
    std::vector<std::string> cells;
    for (const std::string& column : columns) {
      const Node* item = entry.find(trim(column));
      const bool is_text = column == "operator" || column == "note";
      cells.push_back(item == nullptr ? ""
                      : is_text       ? as_plain_text(item->text)
                                      : literal_text(*item));
    }
    sheet += csv_line(cells);
  }
  // Without the mark, Excel reads the file in the system's code page.
  const bool is_ascii = std::ranges::all_of(sheet, [](unsigned char c) { return c < 0x80; });
  return is_ascii ? sheet : "\xEF\xBB\xBF" + sheet;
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
  try {
    const std::vector<CaseSpec> originals = read_yaml_cases(task, yaml);
    const std::vector<CaseSpec> copies = read_csv_cases(task, csv);
    for (const CaseSpec& spec : copies) {
      if (!spec.error.empty()) problems.push_back(spec.error);
    }
    if (const std::vector<int64_t> numbers = differing_cases(originals, copies); !numbers.empty()) {
      problems.push_back(
          fmt::format("cases.csv differs from cases.yaml in case {}; --write-csv makes it anew",
                      fmt::join(numbers, ", ")));
    }
  } catch (const InputError& error) {
    return {error.what()};
  }
  return problems;
}

}  // namespace kb
