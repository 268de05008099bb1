#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "report/escape.hpp"
#include "report/findings.hpp"
#include "report/html.hpp"
#include "report/metrics.hpp"

namespace kb {
namespace {

/// The points by dimension or, in a run without a score, the cases that passed.
std::string html_score_bar(const ReportView& view, const Totals& totals) {
  if (!view.score) return html_fill("function", rate(totals.passed(), totals.cases), 1);
  // A kernel that beats the hardware bound earns more than full marks.
  const double whole = std::max(totals.out_of(view.full_marks.total), totals.score.total);
  std::string html;
  for (const auto& [name, points] : dimensions_of(view)) {
    html += html_fill(to_lower(name), totals.score.*points, whole);
  }
  return html.empty() ? html_fill("performance", totals.score.total, whole) : html;
}

std::string html_score_row(const ReportView& view, const ScoreRow& row) {
  const std::string name = escape_html(row.cells[0]);
  std::string html = row.position ? fmt::format(R"(<tr><th><a href="#operator-{}">{}</a></th>)",
                                                *row.position, name)
                                  : fmt::format(R"(<tr class="sum"><th>{}</th>)", name);
  html +=
      fmt::format(R"(<td class="plot"><span class="bar">{}</span></td><td{}>{}</td>)",
                  html_score_bar(view, *row.totals),
                  row.totals->passed() < row.totals->cases ? " class=\"wrong\"" : "", row.cells[1]);
  for (size_t i = 2; i < row.cells.size(); ++i) {
    // The hidden cases that passed stand next to the public ones.
    const bool wrong = i == 2 && row.hidden->passed() < row.hidden->cases;
    html += fmt::format("<td{}>{}</td>", wrong ? " class=\"wrong\"" : "", row.cells[i]);
  }
  return html + "</tr>\n";
}

}  // namespace

std::string html_scores(const ReportView& view) {
  const ScoreTable table = score_and_metric_table(view);
  std::string html;
  if (view.score) {
    html = fmt::format("<p class=\"muted\">Each operator under <code>{}</code>: {}.</p>\n",
                       escape_html(view.scheme), escape_html(view.scheme_description));
  }
  html += "<div class=\"card\"><table class=\"scores\">\n<thead><tr><th>Operator</th><th></th>";
  for (size_t i = 1; i < table.header.size(); ++i) {
    html += fmt::format(R"(<th class="key-{}">{}</th>)",
                        escape_html(to_lower(split(table.header[i], ' ').front())),
                        escape_html(table.header[i]));
  }
  html += "</tr></thead>\n<tbody>\n";
  for (const ScoreRow& row : table.rows) html += html_score_row(view, row);
  return html + "</tbody></table></div>\n";
}

}  // namespace kb
