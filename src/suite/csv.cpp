#include "suite/csv.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "suite/document.hpp"

namespace kb {

CsvRow CsvReader::next() {
  const std::array<char, 3> ends = {separator_, '\r', '\n'};
  CsvRow row{.line = line_};
  do {
    if (row.cells.size() == max_document_values) {
      throw Malformed(row.line, "holds more than {} values", max_document_values);
    }
    std::string cell;
    while (rest_.starts_with(' ')) rest_.remove_prefix(1);
    if (take('"')) row.is_cut_short = !append_quoted(cell);
    const std::string_view bare(rest_.begin(), std::ranges::find_first_of(rest_, ends));
    rest_.remove_prefix(bare.size());
    cell += bare;
    row.cells.emplace_back(trim(cell));
  } while (take(separator_));
  row.has_line_break = take_line_break();
  return row;
}

bool CsvReader::take(char mark) {
  const bool found = rest_.starts_with(mark);
  rest_.remove_prefix(found);
  return found;
}

bool CsvReader::take_line_break() {
  const bool carriage_return = take('\r');
  const bool found = take('\n') || carriage_return;
  line_ += found;
  return found;
}

bool CsvReader::append_quoted(std::string& cell) {
  while (!rest_.empty()) {
    if (take_line_break()) {
      cell += '\n';
    } else if (take('"') && !rest_.starts_with('"')) {
      return true;
    } else {
      cell += rest_[0];
      rest_.remove_prefix(1);
    }
  }
  return false;
}

}  // namespace kb
