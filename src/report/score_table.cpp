#include "report/score_table.hpp"

#include "report/findings.hpp"
#include "report/wording.hpp"

namespace kb {

ScoreTable score_table(const ReportView& view) {
  const std::vector<Dimension> dimensions = dimensions_of(view);
  ScoreTable table{.header = {"Operator", "Passed"}};
  if (view.has_hidden) table.header.emplace_back("Hidden passed");
  if (view.score) {
    table.header.emplace_back("Speed-up");
    for (const Dimension& dimension : dimensions) table.header.emplace_back(dimension.name);
    table.header.emplace_back("Score");
    if (view.has_hidden) table.header.emplace_back("Hidden score");
  }
  const auto add_row = [&](const std::string& name, const Totals& totals, const Totals& hidden,
                           std::optional<size_t> position) {
    std::vector<std::string> cells{name, passed_text(totals)};
    const auto add_hidden = [&](const std::string& figure) {
      if (view.has_hidden) cells.push_back(hidden.operators ? figure : std::string(no_figure));
    };
    add_hidden(passed_text(hidden));
    if (view.score) {
      cells.push_back(speedup_text(totals.geomean_speedup()));
      for (const Dimension& dimension : dimensions) {
        cells.push_back(fixed_text(totals.score.*dimension.points, 1));
      }
      cells.push_back(fixed_text(totals.score.total, 1));
      add_hidden(fixed_text(hidden.score.total, 1));
    }
    table.rows.push_back({std::move(cells), &totals, &hidden, position});
  };
  for (const auto& [number, level] : view.levels) {
    add_row(level_text(number), level.totals, level.hidden, std::nullopt);
    for (const size_t position : level.operators) {
      const OperatorView& item = view.operators[position];
      add_row(item.name, item.totals, item.hidden, position);
    }
  }
  add_row("Total", view.totals, view.hidden, std::nullopt);
  return table;
}

}  // namespace kb
