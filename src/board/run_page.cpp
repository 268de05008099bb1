#include <fmt/format.h>

#include "board/markup.hpp"
#include "board/page_names.hpp"
#include "board/pages.hpp"
#include "report/escape.hpp"
#include "report/findings.hpp"
#include "report/wording.hpp"

namespace kb {
namespace {

std::string figure_html(std::string_view name, std::string_view figure, std::string_view remark) {
  return fmt::format("<div><dt>{}</dt><dd>{} <small>{}</small></dd></div>\n", name, figure, remark);
}

std::string run_figures_html(const Board& board, const Standing& standing) {
  const RunSummary& run = standing.run->summary;
  const ScopeResult& result = *standing.result;
  const Totals& totals = result.open.totals;
  const std::vector<Standing> standings = board.standings({});
  const Rank rank = rank_of(standing, standings);
  const std::string range = rank_range_text(rank);
  std::string html =
      figure_html("Rank", std::to_string(rank.place),
                  fmt::format("of {}{}", standings.size(), range.empty() ? "" : ", ≈ " + range)) +
      figure_html("Cases passed", std::to_string(totals.passed()),
                  fmt::format("of {}", totals.cases)) +
      figure_html("Operators", std::to_string(totals.operators),
                  fmt::format("of {}", board.operator_count({})));
  if (run.timed) html += figure_html("Speed-up", speedup_text(totals.geomean_speedup()), "geomean");
  if (result.has_hidden() && run.timed) {
    html += figure_html("Hidden score", hidden_html(result, run),
                        "public " + points_text(result.open_beside_hidden.points(), run));
  }
  if (result.has_hidden()) {
    html += figure_html("Hidden cases passed", std::to_string(result.hidden.totals.passed()),
                        fmt::format("of {}", result.hidden.totals.cases));
  }
  return "<dl class=\"stats\">\n" + html + "</dl>\n";
}

std::string run_headline_html(const Board& board, const Standing& standing, bool links_report) {
  const RunSummary& run = standing.run->summary;
  const double most = board.full_marks() * static_cast<double>(board.operator_count({}));
  const std::string unit = !run.timed ? "cases passed"
                           : most > 0 ? fmt::format("of {:.0f} points", most)
                                      : "points";
  std::string html = fmt::format(
      "<div class=\"card\"><div class=\"outcome\"><p class=\"score\">{} <small>{}</small>{}</p>\n"
      "<p class=\"action\">{}</p></div>\n{}</div>\n",
      score_html(standing.result->open, run), unit, run_tags_html(run),
      links_report ? link_html(report_stem(standing.run->id), "Every case and failure") : "",
      run_figures_html(board, standing));
  if (run.assumed_error) {
    html += "<p class=\"remark\">* The report has no samples, so the noise is assumed.</p>\n";
  }
  if (run.incomplete) {
    html +=
        "<p class=\"notice warn\">The task or the harness lost part of this run, so its score "
        "may be too low.</p>\n";
  }
  return html;
}

/// A table of parts of a run, each against its full marks.
class Breakdown {
 public:
  Breakdown(const Board& board, const Standing& whole)
      : board_(board), run_(whole.run->summary), has_hidden_(whole.result->has_hidden()) {}

  void add(const std::string& name_html, const ScopeResult& part, size_t operators) {
    const Tally& open = part.open;
    const double most = run_.timed ? board_.full_marks() * static_cast<double>(operators)
                                   : static_cast<double>(open.totals.cases);
    const std::string bar = interval_bar_html(open, run_, most);
    rows_ += fmt::format(R"(<tr><th scope="row">{}</th><td>{}<span class="narrow">{}</span></td>)"
                         R"(<td class="plot wide">{}</td><td class="wide muted">{:.0f}</td>)",
                         name_html, score_html(open, run_), bar, bar, most);
    if (has_hidden_) rows_ += R"(<td class="wide">)" + hidden_html(part, run_) + "</td>";
    rows_ += fmt::format("<td{}>{}</td><td class=\"wide\">{}</td></tr>\n",
                         open.totals.passed() < open.totals.cases ? R"( class="wrong")" : "",
                         passed_text(open.totals), speedup_text(open.totals.geomean_speedup()));
  }

  std::string section(std::string_view title, std::string_view column) const {
    if (rows_.empty()) return {};
    const std::string head =
        fmt::format(R"(<th>{}</th><th>{}</th><td class="wide"></td><th class="wide">Out of</th>{})"
                    R"(<th>Cases</th><th class="wide">Speed-up</th>)",
                    column, run_.timed ? "Score" : "Passed",
                    has_hidden_ ? R"(<th class="wide">Hidden</th>)" : "");
    return section_html(title, "", table_html("list parts", title, head, rows_));
  }

 private:
  const Board& board_;
  const RunSummary& run_;
  bool has_hidden_;
  std::string rows_;
};

std::string breakdowns_html(const Board& board, const Standing& whole) {
  Breakdown levels(board, whole);
  Breakdown categories(board, whole);
  Breakdown operators(board, whole);
  for (const auto& [scope, result] : whole.run->results) {
    if (scope.kind == Scope::Kind::total) continue;
    (scope.kind == Scope::Kind::level ? levels : categories)
        .add(link_html(scope_stem(board, scope), scope.title()), result,
             board.operator_count(scope));
  }
  for (const OperatorSummary& record : whole.run->summary.operators) {
    ScopeResult result;
    result.add(record);
    const std::string level = record.level > 0 ? fmt::format("L{}", record.level) : "";
    operators.add(
        fmt::format("{} <span class=\"muted\">{}</span>", escape_html(record.name), level), result,
        1);
  }
  return levels.section("Levels", "Level") + categories.section("Categories", "Category") +
         operators.section("Operators", "Operator");
}

}  // namespace

Page run_page(const Board& board, const BoardRun& run, bool links_report) {
  const RunSummary& summary = run.summary;
  const Standing standing{&run, &run.results.at({})};
  const std::string setup = setup_text(summary);
  NamedTexts facts = summary.conditions;
  facts.insert(facts.end(), summary.environment.begin(), summary.environment.end());
  const std::string below = fmt::format(
      "{}{} · {} · {}", setup.empty() ? "" : escape_html(setup) + " · ", escape_html(summary.name),
      escape_html(moment_text(run)), link_html(model_stem(board, summary.model), "All its runs"));
  return {summary.model + ", " + summary.name,
          heading_html(link_html(board.name(), board_title(board)), summary.model, below) +
              run_headline_html(board, standing, links_report) + breakdowns_html(board, standing) +
              section_html("Set-up", "", "<div class=\"card\">" + facts_html(facts) + "</div>\n"),
          &board};
}

}  // namespace kb
