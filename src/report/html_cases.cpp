#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "report/escape.hpp"
#include "report/findings.hpp"
#include "report/html.hpp"
#include "report/time_chart.hpp"
#include "report/wording.hpp"

namespace kb {
namespace {

/// A longer report unfolds only its first operator.
constexpr size_t unfolded_cases = 200;
/// A browser lays a table out as a whole, and can skip those that are out of sight.
constexpr size_t cases_per_table = 100;

std::string html_case_row(const CaseView& view, const TimeChart& chart) {
  std::string html = fmt::format(R"(<tr><th>{}</th><td class="inputs"><code title="{}">{}</code>)",
                                 escape_html(view.number), escape_html(view.note),
                                 escape_html(signature_text(view)));
  if (const auto remarks = remarks_of(view); !remarks.empty()) {
    html += fmt::format(R"(<small class="remarks">{}</small>)", escape_html(join(remarks, " · ")));
  }
  if (view.status == CaseStatus::success && view.elapsed_us) {
    return html + fmt::format(R"(</td><td class="plot">{}</td><td>{}</td><td>{}</td><td>{}</td>)"
                              "<td>{}</td><td>{}</td></tr>\n",
                              chart.row(view), time_text(view.elapsed_us),
                              time_text(view.baseline_us), time_text(view.t_hw_us),
                              speedup_text(view.speedup), fixed_text(view.perf_score, 2));
  }
  const bool passed = view.status == CaseStatus::success;
  std::string remark = shortened(first_line(passed ? view.timing_error : view.error), 100);
  if (passed && remark.empty() && view.max_diff) {
    remark = fmt::format("largest difference {:.3g}", *view.max_diff);
  }
  return html + fmt::format(R"(</td><td class="outcome" colspan="6"><span class="tag {}">{}</span>)"
                            " <span class=\"muted\">{}</span></td></tr>\n",
                            passed ? "good" : html_tone(view.fault), outcome_text(view),
                            escape_html(remark));
}

void add_case_tables(const OperatorView& view, std::string& html) {
  if (view.cases.empty()) html += "<p class=\"problem muted\">No cases.</p>";
  const TimeChart chart(view);
  const bool timed = std::ranges::any_of(
      view.cases, [](const CaseView& item) { return item.elapsed_us.has_value(); });
  const std::string head = fmt::format(
      R"(<table class="cases" style="--steps:{}"><thead><tr><th>#</th><th class="inputs">Inputs</th>)"
      "{}</tr></thead>\n<tbody>\n",
      chart.steps(),
      timed ? fmt::format(R"(<th class="plot">{}</th><th>Time</th>)"
                          "<th>Baseline</th><th>Bound</th><th>Speed-up</th><th>Score</th>",
                          chart.axis())
            : R"(<th class="outcome" colspan="6">Result</th>)");
  for (size_t first = 0; first < view.cases.size(); first += cases_per_table) {
    html += (first == 0 ? "<div>" : "<div class=\"further\">") + head;
    const size_t end = std::min(first + cases_per_table, view.cases.size());
    for (size_t i = first; i < end; ++i) html += html_case_row(view.cases[i], chart);
    html += "</tbody></table></div>";
  }
}

}  // namespace

std::string html_cases(const ReportView& view) {
  std::string html(view.totals.speedups ? TimeChart::legend : "");
  for (size_t position = 0; position < view.operators.size(); ++position) {
    const OperatorView& item = view.operators[position];
    // A link to something inside a folded element unfolds it.
    html += fmt::format(
        "<details class=\"card\"{}><summary><b>{}</b><span class=\"muted path\" "
        "title=\"{}\">{}</span>"
        "<span class=\"figures\">{} passed{}</span></summary>\n"
        "<div id=\"operator-{}\">",
        view.built && (position == 0 || view.totals.cases <= unfolded_cases) ? " open" : "",
        escape_html(item.name), escape_html(item.target), escape_html(item.id), passed_text(item),
        view.score ? " · " + score_text(view, item.totals) : "", position);
    add_case_tables(item, html);
    html += "</div></details>\n";
  }
  return html;
}

}  // namespace kb
