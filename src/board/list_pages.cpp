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

std::string run_list_html(const Board& board, const std::vector<const BoardRun*>& runs,
                          std::string_view stem, size_t number) {
  std::vector<Standing> newest_first = standings_in({}, runs);
  std::ranges::reverse(newest_first);
  std::string rows;
  for (const Standing& standing : rows_on_page(newest_first, number)) {
    const RunSummary& run = standing.run->summary;
    const Tally& open = standing.result->open;
    rows += fmt::format(
        R"(<tr><th scope="row">{}{}<small>{}</small></th><td class="who">{}<small>{}</small></td>)"
        R"(<td>{}</td><td class="wide">{}</td><td class="wide">{}</td><td class="wide">{}</td>)"
        "<td class=\"wide\">{}</td></tr>\n",
        link_html(run_stem(standing.run->id), run.name), run_tags_html(run),
        escape_html(moment_text(*standing.run)), link_html(model_stem(board, run.model), run.model),
        escape_html(setup_text(run)), score_html(open, run), hidden_html(*standing.result, run),
        passed_text(open.totals), open.totals.operators,
        speedup_text(open.totals.geomean_speedup()));
  }
  const std::string head = fmt::format(
      R"(<th>Run</th><th class="who">Model</th><th>{}</th><th class="wide">Hidden</th>)"
      R"(<th class="wide">Cases</th><th class="wide">Operators</th><th class="wide">Speed-up</th>)",
      board.is_timed() ? "Score" : "Passed");
  return table_html("list", "Runs", head, rows) + pager_html(stem, number, runs.size());
}

/// A series for each agent and harness that the model ran with, the best first.
std::vector<TrendSeries> series_of_model(const Board& board, const std::string& model) {
  std::vector<TrendSeries> series;
  for (const Standing& best : board.standings({})) {
    if (best.run->summary.model != model || series.size() == most_series) continue;
    const std::string setup = setup_text(best.run->summary);
    series.push_back({setup.empty() ? "Public cases" : escape_html(setup),
                      standings_in({}, board.runs_of(best.run->entrant))});
  }
  return series;
}

}  // namespace

std::string board_card_html(const Board& board, const Board& other) {
  NamedTexts shown;
  for (const auto& [name, value] : board.conditions()) {
    if (&board == &other || value != other.condition(name)) shown.emplace_back(name, value);
  }
  if (shown.empty()) shown.emplace_back("Anchors", "other values");
  const Standing leader = board.standings({}).front();
  return fmt::format(
      "<article class=\"card board\"><h2>{}</h2>\n<p class=\"muted\">{} · {} · led by {} with "
      "{}</p>\n"
      "{}</article>\n",
      link_html(board.name(), board_title(board)), counted(board.models().size(), "model"),
      counted(board.runs().size(), "run"), escape_html(shortened(leader.run->summary.model, 70)),
      points_text(leader.points(), leader.run->summary), facts_html(shown));
}

Page model_page(const Board& board, const std::string& model, size_t number) {
  const std::vector<const BoardRun*>& runs = board.models().at(model);
  return {
      model + ", " + board_title(board),
      heading_html(link_html(board.name(), board_title(board)), model,
                   counted(runs.size(), "run")) +
          section_html("Over time", "",
                       trend_chart_html(series_of_model(board, model), board.is_timed())) +
          section_html("Runs", "", run_list_html(board, runs, model_stem(board, model), number)),
      &board};
}

Page runs_page(const Board& board, size_t number) {
  return {"Runs, " + board_title(board),
          heading_html(link_html(board.name(), board_title(board)), "Runs",
                       counted(board.runs().size(), "run") + ", the newest first") +
              run_list_html(board, board.runs(), runs_stem(board), number),
          &board, runs_stem(board)};
}

Page boards_page(const std::vector<const Board*>& boards, size_t number) {
  std::string html =
      heading_html("", "Boards",
                   "Scores can be compared only within a board. Each board after the first lists "
                   "the conditions in which it differs from that one.");
  for (const Board* board : rows_on_page(boards, number)) {
    html += board_card_html(*board, *boards.front());
  }
  return {"Boards", html + pager_html("boards", number, boards.size()), nullptr, "boards"};
}

}  // namespace kb
