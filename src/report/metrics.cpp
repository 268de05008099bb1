#include "report/metrics.hpp"

#include "base/text.hpp"
#include "report/wording.hpp"

namespace kb {
namespace {

std::string metrics_text(const std::vector<Metric>& metrics) {
  std::vector<std::string> items;
  for (const auto& [name, value] : metrics) {
    if (std::isfinite(value)) items.push_back(name + " " + metric_text(value));
  }
  return join(items);
}

}  // namespace

std::string metric_text(double value) {
  return std::isfinite(value) ? fmt::format("{:.4g}", value) : std::string(no_figure);
}

ScoreTable score_and_metric_table(const ReportView& view) {
  ScoreTable table = score_table(view);
  for (const auto& [name, sum] : view.totals.score.metrics) {
    if (!std::isfinite(sum)) continue;
    table.header.push_back(name);
    for (ScoreRow& row : table.rows) {
      const std::vector<Metric> means = row.totals->mean_metrics(row.totals->operators);
      const auto mean = std::ranges::find(means, name, &Metric::name);
      row.cells.push_back(metric_text(mean == means.end() ? std::nan("") : mean->value));
    }
  }
  return table;
}

std::vector<std::string> metric_headlines(const ReportView& view) {
  const std::string own = metrics_text(view.totals.mean_metrics(view.totals.operators));
  const std::string whole = metrics_text(view.suite_metrics);
  if (own.empty()) return {};
  if (whole.empty() || whole == own) return {own};
  std::vector<std::string> lines{own};
  // Leaving out the tasks that it fails would raise a submission's own means.
  for (const auto& [number, level] : view.levels) {
    const std::string all = metrics_text(level.suite_metrics);
    if (!all.empty() && all != whole)
      lines.push_back(fmt::format("Over all of level {}: {}", number, all));
  }
  lines.push_back("Over the whole suite: " + whole);
  return lines;
}

}  // namespace kb
