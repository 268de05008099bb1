// cases.csv: finds the table in a spreadsheet's export, and reads each row as an entry of
// cases.yaml.

#include <algorithm>

#include "base/text.hpp"
#include "suite/cases.hpp"
#include "suite/csv.hpp"
#include "suite/literal.hpp"
#include "suite/look_alikes.hpp"

namespace kb {
namespace {

struct CaseTable {
  /// Stands after the header.
  CsvReader rows;
  char separator;
  int header_line;
  std::vector<std::string> columns;
};

bool is_blank_cell(std::string_view cell) { return trim(with_plain_marks(cell)).empty(); }

/// "Case ID" is case_id.
std::string column_name(std::string_view cell) {
  std::string name = to_lower(trim(with_plain_marks(cell)));
  std::ranges::replace_if(name, [](char c) { return c == ' ' || c == '-' || c == '\n'; }, '_');
  return name;
}

/// A spreadsheet that expects another separator shows each line as one cell, and saves it quoted.
CsvRow next_row(CsvReader& rows, char separator) {
  CsvRow row = rows.next();
  if (row.cells.size() == 1 && row.cells.front().find(separator) != std::string::npos) {
    CsvRow inner = CsvReader(row.cells.front(), separator).next();
    row.cells = std::move(inner.cells);
    row.is_cut_short |= inner.is_cut_short;
  }
  return row;
}

bool is_header(const CsvRow& row) {
  return std::ranges::count_if(row.cells, [](const std::string& cell) {
           const std::string name = column_name(cell);
           return name == "case_id" || name == "input_shape" || name == "dtype";
         }) >= 2;
}

/// The separator is the one under which some row is a header. Rows above it are titles.
CaseTable find_table(std::string_view text) {
  for (const char separator : {',', ';', '\t', '|'}) {
    for (CsvReader rows(text, separator); !rows.at_end();) {
      CsvRow row = next_row(rows, separator);
      if (!is_header(row)) continue;
      for (std::string& cell : row.cells) cell = column_name(cell);
      return {rows, separator, row.line, std::move(row.cells)};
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
  if (column == "operator") return Node::string(with_plain_marks(cell), line);
  if (!holds_literals(column)) return Node::string(cell, line);
  if (column == "case_id" && cell.size() > 4 && cell[cell.size() - 4] == '.') {
    throw Malformed(line, "case_id {} may have a thousands separator; write plain digits", cell);
  }
  try {
    return parse_literal(with_plain_marks(cell), line);
  } catch (const Malformed& fault) {
    throw Malformed(line, "{}: {}", column, fault.what());
  }
}

/// Cells that slid into the wrong column, or were cut off, must not be read as defaults.
std::optional<Malformed> width_fault(const CaseTable& table, const CsvRow& row) {
  if (row.is_cut_short) return Malformed(row.line, "a quote opens here and never closes");
  for (size_t i = row.cells.size(); !row.has_line_break && i < table.columns.size(); ++i) {
    if (!holds_literals(table.columns[i])) continue;
    return Malformed(row.line, "the file ends before the column {}", table.columns[i]);
  }
  for (size_t i = table.columns.size(); i < row.cells.size(); ++i) {
    if (is_blank_cell(row.cells[i])) continue;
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
    if (column.empty() || is_blank_cell(row.cells[i])) continue;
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
    CaseTable table = find_table(text);
    check_columns(table);
    CaseList cases(task, file);
    while (!table.rows.at_end()) {
      const CsvRow row = next_row(table.rows, table.separator);
      const bool is_blank = std::ranges::all_of(row.cells, is_blank_cell);
      const bool repeats_header = std::ranges::equal(row.cells, table.columns, {}, column_name);
      if (!is_blank && !repeats_header) add_row(table, row, cases);
    }
    return cases.take();
  } catch (const Malformed& fault) {
    throw InputError("{}", fault.in(file));
  }
}

}  // namespace kb
