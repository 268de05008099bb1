#pragma once

#include <string>
#include <vector>

#include "report/view.hpp"

namespace kb {

struct ScoreRow {
  /// The name, unescaped, and then figures.
  std::vector<std::string> cells;
  const Totals* totals = nullptr;
  const Totals* hidden = nullptr;
  /// The position in `ReportView::operators`; nothing for a level or the total.
  std::optional<size_t> position;
};

/// The same table in every form of the report. A run without a score has no columns for it.
struct ScoreTable {
  std::vector<std::string> header;
  /// Each level followed by its operators, and last the total.
  std::vector<ScoreRow> rows;
};

ScoreTable score_table(const ReportView& view);

}  // namespace kb
