#include "report/markdown.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "report/escape.hpp"
#include "report/findings.hpp"
#include "report/metrics.hpp"
#include "report/wording.hpp"

namespace kb {
namespace {

std::string markdown_row(std::vector<std::string> cells, bool bold = false) {
  for (std::string& cell : cells) {
    cell = escape_markdown(cell);
    if (bold) cell = fmt::format("**{}**", cell);
  }
  return fmt::format("| {} |\n", join(cells, " | "));
}

/// `alignment` has an 'l' or an 'r' for each column.
std::string markdown_header(const std::vector<std::string>& names, std::string_view alignment) {
  std::string text = "\n" + markdown_row(names) + "|";
  for (const char side : alignment) text += side == 'l' ? "---|" : "--:|";
  return text + "\n";
}

std::string markdown_problem(const Problem& problem) {
  std::string text = fmt::format("\n**{}** ({}): {}\n", escape_markdown(problem.where()),
                                 escape_markdown(problem.label()), escape_markdown(problem.cause));
  for (const WorstView& worst : problem.worst) {
    text += fmt::format("\nWorst element: {} is {}, expected {}.\n",
                        escape_markdown(worst.output + worst.index), escape_markdown(worst.actual),
                        escape_markdown(worst.expected));
  }
  if (!problem.detail.empty()) text += "\n" + markdown_block(problem.detail);
  return text;
}

void add_markdown_failures(const ReportView& view, std::string& text) {
  constexpr std::string_view heading = "\n## Failures\n";
  text += heading;
  for (const BuildError& error : build_errors(view)) {
    text += fmt::format("\n### Build\n\nNo points for {}.\n\n{}",
                        escape_markdown(join(error.operators)), markdown_block(error.diagnostics));
  }
  for (const OperatorView& item : view.operators) {
    const std::vector<Problem> problems = problems_of(item);
    if (!problems.empty()) text += fmt::format("\n### {}\n", escape_markdown(item.name));
    for (const Problem& problem : problems) text += markdown_problem(problem);
  }
  if (text.ends_with(heading)) text.resize(text.size() - heading.size());
}

std::string markdown_scores(const ReportView& view) {
  const ScoreTable table = score_and_metric_table(view);
  std::string text = fmt::format("\n## Scores\n\nScheme {}: {}.\n", escape_markdown(view.scheme),
                                 escape_markdown(view.scheme_description));
  text += markdown_header(table.header, "l" + std::string(table.header.size() - 1, 'r'));
  for (const ScoreRow& row : table.rows) text += markdown_row(row.cells, !row.position);
  return text;
}

std::string markdown_cases(const OperatorView& view) {
  if (view.cases.empty()) return {};
  std::string text = fmt::format("\n### {}\n", escape_markdown(view.name));
  text += markdown_header({"Case", "Inputs", "Result", "Time", "Spread", "Baseline", "Bound",
                           "Speed-up", "Score", "Max diff", "Remarks"},
                          "lllrrrrrrrl");
  for (const CaseView& item : view.cases) {
    text += markdown_row(
        {item.id, signature_text(item), outcome_text(item), time_text(item.elapsed_us),
         time_text(item.spread_us), time_text(item.baseline_us), time_text(item.t_hw_us),
         speedup_text(item.speedup), fixed_text(item.perf_score, 3),
         item.max_diff ? fmt::format("{:.3g}", *item.max_diff) : std::string(no_figure),
         join(remarks_of(item), "; ")});
  }
  return text;
}

std::string markdown_wall_time(const ReportView& view) {
  if (!view.wall_seconds) return {};
  std::string text = "\n## Wall time\n" + markdown_header({"Phase", "Seconds"}, "lr");
  for (const auto& [name, seconds] : view.phases) {
    text += markdown_row({name, fixed_text(seconds, 2)});
  }
  return text + markdown_row({"Total", fixed_text(view.wall_seconds, 2)}, true);
}

}  // namespace

std::string markdown_page(const ReportView& view) {
  std::string text = fmt::format("# Evaluation {}\n\n", escape_markdown(view.eval_code));
  for (const std::string& line : headline_of(view)) text += fmt::format("- {}\n", line);
  for (const std::string& line : metric_headlines(view)) {
    text += fmt::format("- {}\n", escape_markdown(line));
  }
  for (const Notice& notice : notices_of(view)) {
    text += fmt::format("\n**{}:** {}\n", notice.warning ? "Warning" : "Note",
                        escape_markdown(notice.text));
  }
  add_markdown_failures(view, text);
  text += markdown_scores(view) + "\n## Cases\n";
  for (const OperatorView& item : view.operators) text += markdown_cases(item);
  text += markdown_wall_time(view) + "\n## Set-up\n";
  for (const SetupGroup& group : view.setup) {
    text += markdown_header({group.title, ""}, "ll");
    for (const auto& [name, value] : group.entries) text += markdown_row({name, value});
  }
  return text;
}

}  // namespace kb
