#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kb {

struct CsvRow {
  /// Where the row begins, counted from 1.
  int line = 1;
  /// Without quotes and surrounding blanks.
  std::vector<std::string> cells;
  /// Whether the text ended inside a quoted cell.
  bool is_cut_short = false;
  /// False only for the last row.
  bool has_line_break = false;
};

/// The rows of a spreadsheet's text export, one at a time.
class CsvReader {
 public:
  CsvReader(std::string_view text, char separator) : rest_(text), separator_(separator) {}

  bool at_end() const { return rest_.empty(); }

  /// Empty cells stay; a blank line is a row of one.
  CsvRow next();

 private:
  bool take(char mark);
  bool take_line_break();
  /// Returns false if the closing quote is missing.
  bool append_quoted(std::string& cell);

  std::string_view rest_;
  char separator_;
  int line_ = 1;
};

}  // namespace kb
