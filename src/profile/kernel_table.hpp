#pragma once

// msprof's op_summary_*.csv, or torch_npu's kernel_details.csv, which is the same with some columns
// renamed. A row is a kernel; copies have none. Which columns there are, and where, depends on the
// version and the level. Start times end in a tab, and any number may be "N/A".
//
// These tables reach hundreds of megabytes, of which a few cells a row are wanted. CsvReader
// copies every cell; this copies none, and does not look past the last wanted one.

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace kb {

/// All methods throw BadProfile, naming any line at fault. `text` must outlive it.
class KernelTable {
 public:
  enum Column { name, start, duration, type, core, in_shapes, in_dtypes, out_shapes, out_dtypes };

  explicit KernelTable(std::string_view text);

  /// Moves to the next row that is not blank, if there is one.
  bool next();

  /// Without blanks and quotes around it. Empty for "N/A" and for a column that the table lacks.
  std::string_view operator[](Column column) const;

  int64_t start_ns() const;

  /// Older tables have four decimals. 0 if the row has none, or a negative one.
  int64_t duration_ps() const;

 private:
  bool take_headings();
  /// Whether the current row has the headings.
  bool find_columns();
  bool take_row(size_t most_cells);
  std::optional<int64_t> number_in(std::string_view cell, int places) const;
  [[noreturn]] void refuse(std::string_view cause) const;

  std::string_view rest_;
  char separator_ = ',';
  char line_end_ = '\n';
  size_t line_ = 0;
  std::array<size_t, out_dtypes + 1> positions_{};
  /// A row with fewer has been cut short.
  size_t least_cells_ = 0;
  size_t wanted_cells_ = 0;
  std::vector<std::string_view> cells_;
};

}  // namespace kb
