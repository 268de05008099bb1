#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "report/escape.hpp"
#include "report/findings.hpp"
#include "report/html.hpp"
#include "report/wording.hpp"

namespace kb {
namespace {

/// A longer report unfolds only its first operator.
constexpr size_t unfolded_cases = 200;
constexpr int max_axis_steps = 6;

constexpr std::string_view chart_legend =
    R"(<p class="legend muted"><span><i class="bound"></i>hardware bound</span>)"
    R"(<span><i class="baseline"></i>baseline</span>)"
    R"(<span><i class="time faster"></i>faster than the baseline</span>)"
    R"(<span><i class="time slower"></i>slower</span>)"
    R"(<span><i class="spread"></i>spread (interquartile range)</span><span>log scale</span></p>)";

/// A logarithmic axis between powers of ten that holds all the times of one operator.
class TimeAxis {
 public:
  /// Nothing if no case was timed.
  static std::optional<TimeAxis> of(const OperatorView& view) {
    std::vector<double> exponents;
    for (const CaseView& item : view.cases) {
      if (!item.elapsed_us) continue;
      for (const auto& time : {item.elapsed_us, item.baseline_us, item.t_hw_us}) {
        if (time) exponents.push_back(std::log10(*time));
      }
    }
    if (exponents.empty()) return std::nullopt;
    const auto [least, most] = std::ranges::minmax(exponents);
    TimeAxis axis;
    axis.first_ = static_cast<int>(std::floor(least));
    const int decades = std::max(1, static_cast<int>(std::ceil(most)) - axis.first_);
    axis.decades_per_step_ = (decades + max_axis_steps - 1) / max_axis_steps;
    axis.steps_ = (decades + axis.decades_per_step_ - 1) / axis.decades_per_step_;
    return axis;
  }

  int steps() const { return steps_; }

  /// From 0 at the left end to 1 at the right.
  double share(double microseconds) const {
    if (microseconds <= 0) return 0;
    return std::clamp((std::log10(microseconds) - first_) / (steps_ * decades_per_step_), 0.0, 1.0);
  }

  std::string labels() const {
    std::string html;
    for (int step = 0; step <= steps_; ++step) {
      const int exponent = first_ + step * decades_per_step_;
      const int unit = std::clamp(exponent / 3, 0, 2);
      html += fmt::format(R"(<span style="left:{}">{:g} {}</span>)",
                          css_percent(static_cast<double>(step) / steps_),
                          std::pow(10.0, exponent - 3 * unit), std::array{"µs", "ms", "s"}[unit]);
    }
    return html;
  }

 private:
  int first_ = 0;
  int decades_per_step_ = 1;
  int steps_ = 1;
};

std::string html_chart(const CaseView& view, const TimeAxis& axis) {
  std::string html;
  const auto add_span = [&](std::string_view css_class, double from, double to) {
    html += fmt::format(R"(<i class="{}" style="left:{};width:{}"></i>)", css_class,
                        css_percent(axis.share(std::min(from, to))),
                        css_percent(std::abs(axis.share(to) - axis.share(from))));
  };
  const auto add_mark = [&](std::string_view css_class, double at) {
    html += fmt::format(R"(<i class="{}" style="left:{}"></i>)", css_class,
                        css_percent(axis.share(at)));
  };
  const double time = *view.elapsed_us;
  const std::string side = !view.baseline_us           ? ""
                           : time <= *view.baseline_us ? " faster"
                                                       : " slower";
  if (view.t_hw_us) add_span("bound", 0, *view.t_hw_us);
  if (view.baseline_us) add_span("gap" + side, time, *view.baseline_us);
  if (view.median_us && view.spread_us) {
    add_span("spread", *view.median_us - *view.spread_us / 2,
             *view.median_us + *view.spread_us / 2);
  }
  if (view.baseline_us) add_mark("baseline", *view.baseline_us);
  add_mark("time" + side, time);
  return fmt::format(
      R"(<div class="chart" role="img" title="time {}, spread {}, baseline {}, bound {}">{}</div>)",
      time_text(time), time_text(view.spread_us), time_text(view.baseline_us),
      time_text(view.t_hw_us), html);
}

std::string html_case_row(const CaseView& view, const std::optional<TimeAxis>& axis) {
  std::string html = fmt::format(R"(<tr><th>{}</th><td class="inputs"><code title="{}">{}</code>)",
                                 escape_html(view.number), escape_html(view.note),
                                 escape_html(signature_text(view)));
  if (const auto remarks = remarks_of(view); !remarks.empty()) {
    html += fmt::format(R"(<small class="remarks">{}</small>)", escape_html(join(remarks, " · ")));
  }
  if (view.status == CaseStatus::success && view.elapsed_us) {
    return html + fmt::format(R"(</td><td class="plot">{}</td><td>{}</td><td>{}</td><td>{}</td>)"
                              "<td>{}</td><td>{}</td></tr>\n",
                              html_chart(view, *axis), time_text(view.elapsed_us),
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
  const std::optional<TimeAxis> axis = TimeAxis::of(view);
  std::string html = fmt::format(
      R"(<table class="cases" style="--steps:{}"><thead><tr><th>#</th><th class="inputs">Inputs</th>)",
      axis ? axis->steps() : 1);
  html += axis ? fmt::format(R"(<th class="plot"><div class="axis">{}</div></th><th>Time</th>)"
                             "<th>Baseline</th><th>Bound</th><th>Speed-up</th><th>Score</th>",
                             axis->labels())
               : R"(<th class="outcome" colspan="6">Result</th>)";
  html += "</tr></thead>\n<tbody>\n";
  for (const CaseView& item : view.cases) html += html_case_row(item, axis);
  return html + "</tbody></table>";
}

}  // namespace

std::string html_cases(const ReportView& view) {
  std::string html(view.totals.speedups ? chart_legend : "");
  for (size_t position = 0; position < view.operators.size(); ++position) {
    const OperatorView& item = view.operators[position];
    // A link to something inside a folded element unfolds it.
    html += fmt::format(
        "<details class=\"card\"{}><summary><b>{}</b><span class=\"muted path\" "
        "title=\"{}\">{}</span>"
        "<span class=\"figures\">{} passed{}</span></summary>\n"
        "<div id=\"operator-{}\">{}</div></details>\n",
        view.built && (position == 0 || view.totals.cases <= unfolded_cases) ? " open" : "",
        escape_html(item.name), escape_html(item.target), escape_html(item.id),
        passed_text(item.totals), view.score ? " · " + score_text(view, item.totals) : "", position,
        html_case_table(item));
  }
  return html;
}

}  // namespace kb
