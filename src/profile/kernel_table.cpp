#include "profile/kernel_table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "profile/decimal.hpp"
#include "profile/timeline.hpp"

namespace kb {
namespace {

// For each Column: in kernel_details.csv, and in op_summary.
constexpr std::array<std::array<std::string_view, 2>, 9> column_headings{{
    {"name", "op name"},
    {"start time(us)", "task start time(us)"},
    {"duration(us)", "task duration(us)"},
    {"type", "op type"},
    {"accelerator core", "task type"},
    {"input shapes"},
    {"input data types"},
    {"output shapes"},
    {"output data types"},
}};

constexpr size_t absent = std::string_view::npos;
constexpr size_t max_table_columns = 1000;
constexpr int max_title_rows = 20;
constexpr size_t shown_cell_bytes = 40;

/// The position of the first `mark` outside quotes, the text's size if there is none, or `absent`
/// if the text ends inside quotes.
size_t find_unquoted(std::string_view text, char mark) {
  size_t end = std::min(text.find(mark), text.size());
  for (size_t from = 0;;) {
    const size_t opening = text.substr(0, end).find('"', from);
    if (opening == absent) return end;
    const size_t closing = text.find('"', opening + 1);
    if (closing == absent) return absent;
    from = closing + 1;
    if (from > end) end = std::min(text.find(mark, from), text.size());
  }
}

std::string_view bare_cell(std::string_view cell) {
  constexpr std::string_view padding = "\" \t\r\n";
  cell.remove_prefix(std::min(cell.find_first_not_of(padding), cell.size()));
  return cell.substr(0, cell.find_last_not_of(padding) + 1);
}

bool is_heading_of(size_t column, std::string_view cell) {
  cell = bare_cell(cell);
  return !cell.empty() && std::ranges::any_of(column_headings[column], [&](std::string_view it) {
    return equal_ignoring_case(cell, it);
  });
}

}  // namespace

KernelTable::KernelTable(std::string_view text) : rest_(text) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (rest_.starts_with(byte_order_mark)) rest_.remove_prefix(byte_order_mark.size());
  if (rest_.find('\n') == absent) line_end_ = '\r';
  if (!take_headings()) {
    if (cells_.empty()) throw BadProfile("the file is empty");
    throw BadProfile("no row near its top has the headings 'Name' and 'Duration(us)', in UTF-8");
  }
  // One more than are read, to show that the last of those is whole.
  least_cells_ = std::min(std::max(positions_[name], positions_[duration]) + 2, cells_.size());
  wanted_cells_ = std::max(wanted_cells_, least_cells_);
}

// A spreadsheet may have saved the table again, with a title and another separator.
bool KernelTable::take_headings() {
  const std::string_view text = rest_;
  for (const char separator : {',', ';', '\t'}) {
    separator_ = separator;
    rest_ = text;
    line_ = 0;
    for (int row = 0; row <= max_title_rows && take_row(max_table_columns); ++row) {
      if (find_columns()) return true;
    }
  }
  return false;
}

bool KernelTable::find_columns() {
  wanted_cells_ = 0;
  for (size_t column = 0; column < positions_.size(); ++column) {
    const auto found = std::ranges::find_if(
        cells_, [&](std::string_view cell) { return is_heading_of(column, cell); });
    positions_[column] = found == cells_.end() ? absent : found - cells_.begin();
    if (found != cells_.end()) wanted_cells_ = std::max(wanted_cells_, positions_[column] + 1);
  }
  return positions_[name] != absent && positions_[duration] != absent;
}

bool KernelTable::next() {
  // Tables that were joined into one repeat their headings.
  do {
    if (!take_row(wanted_cells_)) return false;
  } while (is_heading_of(duration, (*this)[duration]));
  if (cells_.size() < least_cells_) refuse("the row is cut short");
  if (positions_[start] != absent && (*this)[start].empty()) {
    refuse("the row has no start time, so it is no kernel; remove any totals and notes");
  }
  return true;
}

bool KernelTable::take_row(size_t most_cells) {
  std::string_view row;
  do {
    if (rest_.empty()) return false;
    ++line_;
    const size_t end = find_unquoted(rest_, line_end_);
    if (end == absent) refuse("a quote is not closed");
    row = rest_.substr(0, end);
    rest_.remove_prefix(std::min(end + 1, rest_.size()));
  } while (row.find_first_not_of(",; \t\r") == absent);

  cells_.clear();
  while (cells_.size() < most_cells) {
    const size_t end = find_unquoted(row, separator_);
    cells_.push_back(row.substr(0, end));
    if (end >= row.size()) break;
    row.remove_prefix(end + 1);
  }
  return true;
}

std::string_view KernelTable::operator[](Column column) const {
  if (positions_[column] >= cells_.size()) return {};
  const std::string_view cell = bare_cell(cells_[positions_[column]]);
  return cell == "N/A" ? std::string_view() : cell;
}

int64_t KernelTable::start_ns() const {
  const std::optional<int64_t> ns = number_in((*this)[start], 3);
  if (!ns || *ns < 0 || *ns > max_timestamp_ns) {
    refuse(fmt::format("'{}' is no start time", (*this)[start].substr(0, shown_cell_bytes)));
  }
  return *ns;
}

int64_t KernelTable::duration_ps() const {
  const std::string_view cell = (*this)[duration];
  const std::optional<int64_t> ps = cell.empty() ? 0 : number_in(cell, 6);
  if (!ps || *ps / 1000 > max_duration_ns) {
    refuse(fmt::format("'{}' is no duration in microseconds", cell.substr(0, shown_cell_bytes)));
  }
  return std::max<int64_t>(*ps, 0);
}

std::optional<int64_t> KernelTable::number_in(std::string_view cell, int places) const {
  if (separator_ != ';') return parse_decimal(cell, places);
  // Spreadsheets separate by semicolons where the comma is the decimal mark.
  std::string text(cell);
  std::ranges::replace(text, ',', '.');
  return parse_decimal(text, places);
}

void KernelTable::refuse(std::string_view cause) const {
  throw BadProfile(fmt::format("line {}: {}", line_, cause));
}

}  // namespace kb
