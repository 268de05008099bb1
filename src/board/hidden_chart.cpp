#include <fmt/format.h>

#include <algorithm>

#include "board/charts.hpp"
#include "board/markup.hpp"
#include "board/page_names.hpp"
#include "report/escape.hpp"
#include "report/html.hpp"

namespace kb {
namespace {

constexpr size_t most_hidden_rows = 12;

double pass_share(const Tally& tally) { return rate(tally.totals.passed(), tally.totals.cases); }

double marks_share(const Tally& tally, const Board& board) {
  const double most = tally.totals.out_of(board.full_marks());
  return most > 0 ? tally.points() / most : pass_share(tally);
}

std::string hidden_row_html(const Board& board, const Standing& standing) {
  const RunSummary& run = standing.run->summary;
  const Tally& open = standing.result->open_beside_hidden;
  const Tally& hidden = standing.result->hidden;
  const double open_share = marks_share(open, board);
  const double hidden_share = marks_share(hidden, board);
  // Hidden cases have other shapes, so a change in speed alone is no sign of overfitting.
  constexpr double notable_drop = 0.05;
  const bool drops = pass_share(open) - pass_share(hidden) > notable_drop;
  return fmt::format(
      R"(<tr><th scope="row">{}<small>{}</small></th>)"
      R"(<td class="plot wide"><span class="dumbbell" aria-hidden="true">)"
      R"(<i class="link" style="left:{};right:{}"></i><i class="dot" style="left:{}"></i>)"
      R"(<i class="dot unseen" style="left:{}"></i></span></td>)"
      R"(<td><b>{:.1f}%</b><small>{:.0f}% pass</small></td>)"
      "<td{}><b>{:.1f}%</b><small>{}{:.0f}% pass</small></td></tr>\n",
      link_html(run_stem(standing.run->id), run.model), escape_html(setup_text(run)),
      css_percent(std::min(open_share, hidden_share)),
      css_percent(1 - std::max(open_share, hidden_share)), css_percent(open_share),
      css_percent(hidden_share), 100 * open_share, 100 * pass_share(open),
      drops ? R"( class="drops")" : "", 100 * hidden_share, drops ? "▼ " : "",
      100 * pass_share(hidden));
}

}  // namespace

std::string hidden_chart_html(const Board& board, std::span<const Standing> standings) {
  std::string rows;
  size_t count = 0;
  for (const Standing& standing : standings) {
    if (!standing.result->has_hidden()) continue;
    rows += hidden_row_html(board, standing);
    if (++count == most_hidden_rows) break;
  }
  if (rows.empty()) return {};
  return table_html(
      "list pairs", "Public against hidden",
      R"(<th>Model</th><th class="plot wide"><span class="scale"><span>0%</span>)"
      R"(<span>50%</span><span>100%</span></span></th>)"
      R"(<th><i class="dot"></i> Public</th><th><i class="dot unseen"></i> Hidden</th>)",
      rows);
}

}  // namespace kb
