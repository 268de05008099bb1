// cases.csv: finds the table in a spreadsheet's export, and reads each row as an entry of
// cases.yaml.

#include <algorithm>

#include "base/text.hpp"
#include "suite/cases.hpp"
#include "suite/csv.hpp"
#include "suite/literal.hpp"

namespace kb {
namespace {

struct CaseTable {
  /// Stands after the header.
  CsvReader rows;
  int header_line;
  std::vector<std::string> columns;
};

bool is_utf8_text(std::string_view text) {
  try {
    Json(text).dump();
  } catch (const Json::type_error&) {
    return false;
  }
  return text.find('\0') == std::string_view::npos;
}

void check_encoding(std::string_view text) {
  if (is_utf8_text(text)) return;
  const std::vector<std::string_view> lines = split(text, '\n');
  const auto before = std::ranges::find_if_not(lines, is_utf8_text) - lines.begin();
  throw Malformed(static_cast<int>(before) + 1, "not UTF-8 text; save the sheet as 'CSV UTF-8'");
}

/// "Case ID" is case_id.
std::string column_name(std::string_view cell) {
  std::string name = to_lower(cell);
  std::ranges::replace_if(name, [](char c) { return c == ' ' || c == '-' || c == '\n'; }, '_');
  return name;
}

bool is_header(const CsvRow& row) {
  return std::ranges::count_if(row.cells, [](const std::string& cell) {
           const std::string name = column_name(cell);
           return name == "case_id" || name == "input_shape" || name == "dtype";
         }) >= 2;
}

bool holds_literals(std::string_view column) {
  return column == "case_id" || column == "input_shape" || column == "dtype" || column == "attrs" ||
         column == "value_range";
}

/// The separator is the one under which some row is a header. Rows above it are titles.
CaseTable find_table(std::string_view text) {
  for (const char separator : {',', ';', '\t'}) {
    for (CsvReader rows(text, separator); !rows.at_end();) {
      CsvRow row = rows.next();
      if (!is_header(row)) continue;
      for (std::string& cell : row.cells) cell = column_name(cell);
      return {rows, row.line, std::move(row.cells)};
    }
  }
  throw Malformed(1,
                  "no row names the columns case_id, input_shape and dtype, separated by commas, "
                  "semicolons or tabs");
}

void check_columns(const CaseTable& table) {
  std::vector<Node> entries;
  for (const std::string& column : table.columns) {
    if (!column.empty()) entries.emplace_back(Node::string(column, table.header_line)).key = column;
  }
  const Node header = Node::collection(Node::Type::mapping, std::move(entries), table.header_line);
  check_own_keys(header);
  check_case_keys(header);
  for (const std::string_view column : {"case_id", "input_shape", "dtype"}) header.require(column);
}

Node read_cell(const std::string& column, const std::string& cell, int line) {
  if (!holds_literals(column)) return Node::string(cell, line);
  if (column == "case_id" && cell.size() > 4 && cell[cell.size() - 4] == '.') {
    throw Malformed(line, "case_id {} may have a thousands separator; write plain digits", cell);
  }
  try {
    return parse_literal(cell, line);
  } catch (const Malformed& fault) {
    throw Malformed(line, "{}: {}", column, fault.what());
  }
}

/// Cells that slid into the wrong column, or were cut off, must not be read as defaults.
std::optional<Malformed> width_fault(const CaseTable& table, const CsvRow& row) {
  if (row.is_cut_short) return Malformed(row.line, "a quote opens here and never closes");
  for (size_t i = row.cells.size(); i < table.columns.size(); ++i) {
    if (!holds_literals(table.columns[i])) continue;
    return Malformed(row.line, "the row ends before the column {}", table.columns[i]);
  }
  for (size_t i = table.columns.size(); i < row.cells.size(); ++i) {
    if (row.cells[i].empty()) continue;
    return Malformed(row.line, "{} cells under {} columns; quote any cell that holds the separator",
                     row.cells.size(), table.columns.size());
  }
  return std::nullopt;
}

void add_row(const CaseTable& table, const CsvRow& row, CaseList& cases) {
  std::optional<Malformed> fault = width_fault(table, row);
  std::vector<Node> entries;
  for (size_t i = 0; i < std::min(row.cells.size(), table.columns.size()); ++i) {
    const std::string& column = table.columns[i];
    if (column.empty() || row.cells[i].empty()) continue;
    try {
      entries.emplace_back(read_cell(column, row.cells[i], row.line)).key = column;
    } catch (const Malformed& cause) {
      if (!fault) fault = cause;
    }
  }
  cases.add(Node::collection(Node::Type::mapping, std::move(entries), row.line), fault);
}

}  // namespace

std::vector<CaseSpec> read_csv_cases(const TaskSpec& task, const fs::path& file) {
  try {
    const std::string text = read_document(file);
    check_encoding(text);
    CaseTable table = find_table(text);
    check_columns(table);
    CaseList cases(task, file);
    while (!table.rows.at_end()) {
      const CsvRow row = table.rows.next();
      const bool is_blank = std::ranges::all_of(row.cells, &std::string::empty);
      const bool repeats_header = std::ranges::equal(row.cells, table.columns, {}, column_name);
      if (!is_blank && !repeats_header) add_row(table, row, cases);
    }
    return cases.take();
  } catch (const Malformed& fault) {
    throw InputError("{}", fault.in(file));
  }
}

}  // namespace kb
