#include <fmt/format.h>

#include <algorithm>

#include "board/charts.hpp"
#include "board/markup.hpp"
#include "board/page_names.hpp"
#include "report/escape.hpp"
#include "report/html.hpp"
#include "report/wording.hpp"

namespace kb {
namespace {

/// Without full marks, the share is that of the cases passed.
std::string heat_cell_html(const Tally* tally, double most) {
  if (tally == nullptr) return fmt::format(R"(<td class="muted">{}</td>)", no_figure);
  const double share =
      most > 0 ? tally->points() / most : rate(tally->totals.passed(), tally->totals.cases);
  return fmt::format(R"(<td style="--heat:{}">{:.0f}%</td>)", css_percent(0.6 * share * share),
                     100 * share);
}

std::string category_rows_html(const Board& board, std::span<const Standing> leaders) {
  std::string html;
  for (const Scope& scope : board.scopes()) {
    if (scope.kind != Scope::Kind::category) continue;
    const double most = board.full_marks() * static_cast<double>(board.operator_count(scope));
    html +=
        R"(<tr><th scope="row">)" + link_html(scope_stem(board, scope), scope.title()) + "</th>";
    for (const Standing& leader : leaders) {
      const auto found = leader.run->results.find(scope);
      html +=
          heat_cell_html(found == leader.run->results.end() ? nullptr : &found->second.open, most);
    }
    html += "</tr>\n";
  }
  return html;
}

std::string operator_rows_html(const Board& board, const Scope& scope,
                               std::span<const Standing> leaders) {
  std::string html;
  for (const auto& [id, known] : board.operators()) {
    if (!scope.contains(known)) continue;
    html += R"(<tr><th scope="row">)" + escape_html(known.name) + "</th>";
    for (const Standing& leader : leaders) {
      const std::vector<OperatorSummary>& offered = leader.run->summary.operators;
      const auto found = std::ranges::find(offered, id, &OperatorSummary::id);
      html += heat_cell_html(found == offered.end() ? nullptr : &found->open, board.full_marks());
    }
    html += "</tr>\n";
  }
  return html;
}

}  // namespace

std::string strengths_html(const Board& board, const Scope& scope,
                           std::span<const Standing> standings) {
  const auto leaders = standings.first(std::min(standings.size(), most_series));
  std::string rows = scope.kind == Scope::Kind::total ? category_rows_html(board, leaders) : "";
  std::string head = rows.empty() ? "<th>Operator</th>" : "<th>Category</th>";
  if (rows.empty()) rows = operator_rows_html(board, scope, leaders);
  if (rows.empty()) return {};
  for (const Standing& leader : leaders) {
    const RunSummary& run = leader.run->summary;
    head +=
        fmt::format("<th>{}<small>{}</small></th>", link_html(run_stem(leader.run->id), run.model),
                    escape_html(setup_text(run)));
  }
  return table_html("heat", "Strengths and weaknesses", head, rows);
}

}  // namespace kb
