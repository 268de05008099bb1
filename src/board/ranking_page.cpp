#include <fmt/format.h>

#include <algorithm>

#include "board/charts.hpp"
#include "board/markup.hpp"
#include "board/page_names.hpp"
#include "board/pages.hpp"
#include "report/escape.hpp"
#include "report/findings.hpp"
#include "report/wording.hpp"

namespace kb {
namespace {

std::string scope_links_html(const Board& board, const Scope& current) {
  std::string levels;
  std::string categories;
  for (const Scope& scope : board.scopes()) {
    (scope.kind == Scope::Kind::category ? categories : levels) +=
        link_html(scope_stem(board, scope), scope.title(), scope == current);
  }
  std::string html = R"(<nav class="tabs" aria-label="Levels">)" + levels + "</nav>\n";
  if (categories.empty()) return html;
  return html + R"(<nav class="chips" aria-label="Categories">)" + categories + "</nav>\n";
}

class RankingTable {
 public:
  RankingTable(const Board& board, const Scope& scope, const std::vector<Standing>& standings)
      : board_(board),
        scope_(scope),
        standings_(standings),
        operators_(board.operator_count(scope)) {
    for (const Standing& standing : standings) {
      longest_bar_ = std::max(longest_bar_, standing.points() + standing.error());
      has_hidden_ = has_hidden_ || standing.result->has_hidden();
    }
  }

  std::string html(size_t number) const {
    const double most = board_.full_marks() * static_cast<double>(operators_);
    std::string head = fmt::format(
        R"(<th class="rank">Rank</th><th class="who">Model</th><th>{}{}</th><td class="wide"></td>)",
        board_.is_timed() ? "Score" : "Passed", most > 0 ? fmt::format(" of {:.0f}", most) : "");
    if (has_hidden_) head += R"(<th class="wide">Hidden</th>)";
    head += R"(<th class="wide">Cases</th><th class="wide">Operators</th>)";
    if (board_.is_timed()) head += R"(<th class="wide">Speed-up</th>)";
    head += R"(<th class="wide">Trend</th>)";
    std::string rows;
    for (const Standing& standing : rows_on_page(standings_, number)) rows += row_html(standing);
    return table_html("list ranking", "Ranking", head, rows);
  }

 private:
  std::string rank_html(const Standing& standing) const {
    const Rank rank = rank_of(standing, standings_);
    const std::string range = rank_range_text(rank);
    return fmt::format(
        R"(<td class="rank"><b class="place{}">{}</b>{}</td>)", rank.place == 1 ? " first" : "",
        rank.place,
        range.empty() ? "" : R"(<small title="Too close to separate">≈ )" + range + "</small>");
  }

  std::string row_html(const Standing& standing) const {
    const RunSummary& run = standing.run->summary;
    const Tally& open = standing.result->open;
    const std::string bar = interval_bar_html(open, run, longest_bar_);
    std::string html = fmt::format(
        R"(<tr>{}<th scope="row" class="who">{}{}<small>{}</small></th>)"
        R"(<td><a class="figure" href="{}">{}</a><span class="narrow">{}</span></td>)"
        R"(<td class="plot wide">{}</td>)",
        rank_html(standing), link_html(model_stem(board_, run.model), run.model),
        run_tags_html(run), escape_html(setup_text(run)),
        escape_html(page_file(run_stem(standing.run->id))), score_html(open, run), bar, bar);
    const auto add_cell = [&](const std::string& cell) {
      html += R"(<td class="wide">)" + cell + "</td>";
    };
    if (has_hidden_) add_cell(hidden_html(*standing.result, run));
    add_cell(passed_text(open.totals));
    add_cell(fmt::format("{}/{}", open.totals.operators, operators_));
    if (run.timed) add_cell(speedup_text(open.totals.geomean_speedup()));
    const std::vector<Standing> history =
        standings_in(scope_, board_.runs_of(standing.run->entrant));
    add_cell(sparkline_html(history) + "<small>" + counted(history.size(), "run") + "</small>");
    return html + "</tr>\n";
  }

  const Board& board_;
  const Scope& scope_;
  const std::vector<Standing>& standings_;
  size_t operators_;
  double longest_bar_ = 0;
  bool has_hidden_ = false;
};

std::string ranking_note_html(const Board& board, const std::vector<Standing>& standings) {
  std::string text = "Each row is the best run of one model, agent and harness. ";
  text += board.is_timed() ? "± is the 95% interval of the timing noise, and ≈ gives the ranks "
                             "that it cannot tell apart."
                           : "Timing was off, so the runs are ranked by the cases that passed.";
  if (std::ranges::any_of(standings,
                          [](const Standing& it) { return it.run->summary.assumed_error; })) {
    text += " * The report has no samples, so the noise is assumed.";
  }
  return "<p class=\"remark\">" + text + "</p>\n";
}

std::string leaders_trend_html(const Board& board, const Scope& scope,
                               const std::vector<Standing>& standings) {
  std::vector<TrendSeries> series;
  for (const Standing& leader :
       std::span(standings).first(std::min(standings.size(), most_series))) {
    const RunSummary& run = leader.run->summary;
    series.push_back(
        {fmt::format("{} <small>{}</small>", link_html(model_stem(board, run.model), run.model),
                     escape_html(setup_text(run))),
         standings_in(scope, board.runs_of(leader.run->entrant))});
  }
  return trend_chart_html(series, false);
}

std::string analysis_html(const Board& board, const Scope& scope,
                          const std::vector<Standing>& standings) {
  const std::string share = board.full_marks() > 0 ? "full marks" : "the cases passed";
  return section_html("Over time", "The leaders' runs, with their intervals.",
                      leaders_trend_html(board, scope, standings)) +
         section_html("Public against hidden",
                      "The share of " + share +
                          ", on the operators that had hidden cases. ▼ marks a pass rate "
                          "that falls by over 5 points on cases that the kernels cannot have seen.",
                      hidden_chart_html(board, standings)) +
         section_html("Strengths and weaknesses", "The leaders' share of " + share + ".",
                      strengths_html(board, scope, standings));
}

std::string other_boards_html(const Board& board, const std::vector<const Board*>& boards) {
  constexpr size_t most_shown = 6;
  std::string html;
  for (const Board* other : std::span(boards).first(std::min(boards.size(), most_shown))) {
    if (other != &board) html += board_card_html(*other, board);
  }
  return html;
}

}  // namespace

Page ranking_page(const Board& board, const Scope& scope, size_t number,
                  const std::vector<const Board*>& boards) {
  const std::vector<Standing> standings = board.standings(scope);
  const std::string title =
      scope.kind == Scope::Kind::total ? "Leaderboard" : scope.title() + " leaderboard";
  std::string facts = counted(board.models().size(), "model") + " · " +
                      link_html(runs_stem(board), counted(board.runs().size(), "run"));
  if (boards.size() > 1)
    facts += " · " + link_html("boards", counted(boards.size() - 1, "other board"));
  std::string html = heading_html(escape_html(board_title(board)), title, facts) +
                     scope_links_html(board, scope) +
                     RankingTable(board, scope, standings).html(number) +
                     pager_html(scope_stem(board, scope), number, standings.size()) +
                     ranking_note_html(board, standings);
  if (number == 1) html += analysis_html(board, scope, standings);
  html += section_html("Conditions",
                       "All runs on this board share these. A run that differs in one goes on "
                       "another board.",
                       "<div class=\"card\">" + facts_html(board.conditions()) + "</div>\n");
  html += section_html("Other boards",
                       "Their scores cannot be compared with these, for what is listed.",
                       other_boards_html(board, boards));
  return {title + ", " + board_title(board), std::move(html), &board, board.name()};
}

}  // namespace kb
