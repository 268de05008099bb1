#include "report/score_table.hpp"

#include "report/findings.hpp"
#include "report/wording.hpp"

namespace kb {

ScoreTable score_table(const ReportView& view) {
  const std::vector<Dimension> dimensions = dimensions_of(view);
  ScoreTable table{.header = {"Operator", "Passed"}};
  if (view.score) {
    table.header.emplace_back("Speed-up");
    for (const Dimension& dimension : dimensions) table.header.emplace_back(dimension.name);
    table.header.emplace_back("Score");
  }
  const auto add_row = [&](const std::string& name, const Totals& totals,
                           std::optional<size_t> position) {
    std::vector<std::string> cells{name, passed_text(totals)};
    if (view.score) {
      cells.push_back(speedup_text(totals.geomean_speedup()));
      for (const Dimension& dimension : dimensions) {
        cells.push_back(fixed_text(totals.score.*dimension.points, 1));
      }
      cells.push_back(fixed_text(totals.score.total, 1));
    }
    table.rows.push_back({std::move(cells), &totals, position});
  };
  for (const auto& [number, level] : view.levels) {
    add_row(level_text(number), level.totals, std::nullopt);
    for (const size_t position : level.operators) {
      add_row(view.operators[position].name, view.operators[position].totals, position);
    }
  }
  add_row("Total", view.totals, std::nullopt);
  return table;
}

}  // namespace kb
