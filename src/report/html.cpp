#include "report/html.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "report/escape.hpp"
#include "report/findings.hpp"
#include "report/metrics.hpp"
#include "report/wording.hpp"

namespace kb {
namespace {

constexpr std::string_view style_sheet =
#include "report.css.inc"
    ;

// The policy holds a suite's description, which is HTML, to no scripts and no network.
constexpr std::string_view page_opening = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'">
<title>{}</title>
<style>
{}</style>
</head>
<body>
{}<nav>{}</nav>
<main>
)";

std::string html_stat(std::string_view name, const std::string& value, std::string_view remark) {
  return fmt::format("<div><dt>{}</dt><dd>{} <small>{}</small></dd></div>\n", name, value, remark);
}

std::string html_stats(const ReportView& view) {
  std::string html = html_stat("Operators", std::to_string(view.totals.operators), "");
  if (view.score) {
    html += html_stat("Cases passed", std::to_string(view.totals.passed()),
                      fmt::format("of {}", view.totals.cases));
    html += html_stat("Speed-up", speedup_text(view.totals.geomean_speedup()), "geomean");
    if (view.suite_max_score) {
      html +=
          html_stat("Whole suite", fixed_text(100 * *view.score / *view.suite_max_score, 1) + "%",
                    fmt::format("of {:.0f}", *view.suite_max_score));
    }
  }
  for (const auto& [name, mean] : view.totals.mean_metrics(view.totals.operators)) {
    if (!std::isfinite(mean)) continue;
    const auto whole = std::ranges::find(view.suite_metrics, name, &Metric::name);
    const bool differs = whole != view.suite_metrics.end() && whole->value != mean;
    html += html_stat(escape_html(name), metric_text(mean),
                      differs ? metric_text(whole->value) + " of the suite" : "");
  }
  if (view.has_hidden && view.score) {
    html += html_stat("Hidden score", fixed_text(view.hidden.score.total, 1),
                      fmt::format("of {:.0f}", view.hidden.out_of(view.full_marks.total)));
  }
  if (view.has_hidden) {
    html += html_stat("Hidden cases passed", std::to_string(view.hidden.passed()),
                      fmt::format("of {}", view.hidden.cases));
  }
  if (view.wall_seconds) html += html_stat("Wall time", time_text(*view.wall_seconds * 1e6), "");
  return "<dl class=\"stats\">\n" + html + "</dl>\n";
}

std::string html_meter(std::string_view name, const std::string& fill, const std::string& figure) {
  return fmt::format(
      "<div class=\"meter\"><span>{}</span><span class=\"bar\">{}</span><span>{}</span></div>\n",
      name, fill, figure);
}

std::string html_headline(const ReportView& view) {
  const RunVerdict verdict = verdict_of(view);
  const bool failed = !view.built || view.public_and_hidden().count(CaseStatus::failed);
  std::string meters;
  for (const auto& [name, points] : dimensions_of(view)) {
    const double earned = view.totals.score.*points;
    const double most = view.totals.out_of(view.full_marks.*points);
    meters += html_meter(name, html_fill(to_lower(name), earned, most),
                         fmt::format("{:.1f} <small>of {:.0f}</small>", earned, most));
  }
  return fmt::format(
      "<div class=\"headline\"><div><p class=\"score\">{} <small>of {}</small></p>\n"
      "<span class=\"tag {}\">{}</span></div>\n<div>{}</div></div>\n",
      view.score ? fixed_text(view.score, 1) : std::to_string(view.totals.passed()),
      view.score ? fixed_text(view.totals.out_of(view.full_marks.total), 0) + " points"
                 : counted(view.totals.cases, "case") + " passed",
      verdict == RunVerdict::passed             ? "good"
      : failed || verdict == RunVerdict::failed ? "bad"
                                                : "warn",
      verdict_text(view), meters);
}

std::string html_header(const ReportView& view) {
  std::string when = view.timestamp.substr(0, std::string_view("2000-01-01T00:00").size());
  std::ranges::replace(when, 'T', ' ');
  std::vector<std::string> facts{view.submission, view.bench, view.device, when};
  std::erase(facts, "");
  std::string html = fmt::format(
      "<header>\n<h1>{}</h1>\n<p class=\"muted\">{}</p>\n<div class=\"card\">{}{}</div>\n",
      escape_html(view.eval_code), escape_html(join(facts, " · ")), html_headline(view),
      html_stats(view));
  for (const Notice& notice : notices_of(view)) {
    html += fmt::format("<p class=\"notice{}\">{}</p>\n", notice.warning ? " warn" : "",
                        escape_html(notice.text));
  }
  return html + "</header>\n";
}

std::string html_wall_time(const ReportView& view) {
  if (!view.wall_seconds || view.phases.empty()) return {};
  std::string html;
  for (const auto& [name, seconds] : view.phases) {
    html += html_meter(escape_html(name), html_fill("plain", seconds, *view.wall_seconds),
                       fmt::format("{} <small>{:.0f}%</small>", time_text(seconds * 1e6),
                                   100 * seconds / *view.wall_seconds));
  }
  return "<div class=\"card padded phases\">\n" + html + "</div>\n";
}

std::string html_setup(const ReportView& view) {
  std::string html;
  for (const SetupGroup& group : view.setup) {
    html += fmt::format("<div class=\"card padded\"><h3>{}</h3><dl>\n", group.title);
    for (const auto& [name, value] : group.entries) {
      html += fmt::format("<dt>{}</dt><dd>{}</dd>\n", escape_html(name), escape_html(value));
    }
    html += "</dl></div>\n";
  }
  return html.empty() ? html : "<div class=\"setup\">\n" + html + "</div>\n";
}

}  // namespace

std::string css_percent(double share) {
  return fmt::format("{:.1f}%", share > 0 ? 100 * std::min(share, 1.0) : 0);
}

std::string html_fill(std::string_view css_class, double part, double whole) {
  return fmt::format(R"(<i class="{}" style="width:{}"></i>)", css_class,
                     css_percent(whole > 0 ? part / whole : 0));
}

const char* html_tone(std::string_view fault) { return blames_candidate(fault) ? "bad" : "warn"; }

std::string html_page(const ReportView& view, const std::string& description) {
  struct Section {
    const char* id;
    const char* title;
    std::string content;
  };
  const Section sections[] = {
      {"failures", "Failures", html_failures(view)},
      {"scores", view.score ? "Scores" : "Operators", html_scores(view)},
      {"cases", "Cases", html_cases(view)},
      {"wall-time", "Wall time", html_wall_time(view)},
      {"setup", "Set-up", html_setup(view)},
      {"suite", "Suite",
       description.empty() ? "" : "<div class=\"card padded\">" + description + "</div>\n"}};
  std::string links;
  for (const auto& [id, title, content] : sections) {
    if (!content.empty()) links += fmt::format("<a href=\"#{}\">{}</a>", id, title);
  }
  std::string html =
      fmt::format(page_opening, escape_html(view.eval_code), style_sheet, html_header(view), links);
  for (const auto& [id, title, content] : sections) {
    if (content.empty()) continue;
    html += fmt::format("<section id=\"{}\">\n<h2>{}</h2>\n", id, title);
    html.append(content).append("</section>\n");
  }
  html += "</main>\n</body>\n</html>\n";
  return html;
}

}  // namespace kb
