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

std::string html_case_table(const OperatorView& view) {
  if (view.cases.empty()) return "<p class=\"problem muted\">No cases.</p>";
  const TimeChart chart(view);
  const bool timed = std::ranges::any_of(
      view.cases, [](const CaseView& item) { return item.elapsed_us.has_value(); });
  std::string html = fmt::format(
      R"(<table class="cases" style="--steps:{}"><thead><tr><th>#</th><th class="inputs">Inputs</th>)",
      chart.steps());
  html += timed ? fmt::format(R"(<th class="plot">{}</th><th>Time</th>)"
                              "<th>Baseline</th><th>Bound</th><th>Speed-up</th><th>Score</th>",
                              chart.axis())
                : R"(<th class="outcome" colspan="6">Result</th>)";
  html += "</tr></thead>\n<tbody>\n";
  for (const CaseView& item : view.cases) html += html_case_row(item, chart);
  return html + "</tbody></table>";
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
        "<div id=\"operator-{}\">{}</div></details>\n",
        view.built && (position == 0 || view.totals.cases <= unfolded_cases) ? " open" : "",
        escape_html(item.name), escape_html(item.target), escape_html(item.id), passed_text(item),
        view.score ? " · " + score_text(view, item.totals) : "", position, html_case_table(item));
  }
  return html;
}

}  // namespace kb
