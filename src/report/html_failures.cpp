#include <fmt/format.h>

#include "base/text.hpp"
#include "report/escape.hpp"
#include "report/findings.hpp"
#include "report/html.hpp"
#include "report/wording.hpp"

namespace kb {
namespace {

// Beyond these, failures are folded, so that the scores stay within reach.
constexpr size_t unfolded_per_operator = 3;
constexpr size_t unfolded_per_page = 8;
// Once the failures are this long, the folded ones give only their cause, so that the page opens.
constexpr size_t most_bytes_with_details = 4 << 20;

std::string html_problem(const Problem& problem, bool with_detail) {
  std::string html = fmt::format(
      "<div class=\"problem\"><p><b>{}</b> <span class=\"tag {}\">{}</span> <code "
      "class=\"muted\">{}</code></p>\n<p class=\"cause\">{}</p>\n",
      escape_html(problem.where()), html_tone(problem.fault), escape_html(problem.label()),
      problem.cases.size() == 1 ? escape_html(signature_text(*problem.cases[0])) : "",
      escape_html(problem.cause));
  for (const WorstView& worst : problem.worst) {
    html += fmt::format(
        "<dl class=\"worst\"><div><dt>Worst element</dt><dd>{}</dd></div><div><dt>Value</dt>"
        "<dd class=\"wrong\">{}</dd></div><div><dt>Expected</dt><dd>{}</dd></div></dl>\n",
        escape_html(worst.output + worst.index), escape_html(worst.actual),
        escape_html(worst.expected));
  }
  if (!problem.detail.empty() && !with_detail) {
    html += "<small>The JSON report has the details.</small>\n";
  } else if (!problem.detail.empty()) {
    html += fmt::format("<details><summary>Details</summary><pre>{}</pre></details>\n",
                        escape_html(problem.detail));
  }
  html += "</div>\n";
  return html;
}

void add_problems(const OperatorView& view, const std::vector<Problem>& problems, bool unfolded,
                  std::string& html) {
  html += fmt::format(
      "<details class=\"card\"{}><summary><b>{}</b><span class=\"muted gist\">{}</span>"
      "<span class=\"figures\">{} passed</span></summary>\n",
      unfolded ? " open" : "", escape_html(view.name),
      escape_html(shortened(problems.front().cause, 200)), passed_text(view));
  for (size_t i = 0; i < problems.size(); ++i) {
    if (i == unfolded_per_operator) {
      html += fmt::format("<details class=\"more\"><summary>{}</summary>\n",
                          counted(problems.size() - i, "more failure"));
    }
    html += html_problem(problems[i],
                         i < unfolded_per_operator || html.size() < most_bytes_with_details);
  }
  if (problems.size() > unfolded_per_operator) html += "</details>";
  html += "</details>\n";
}

}  // namespace

std::string html_failures(const ReportView& view) {
  std::string html;
  size_t shown = 0;
  for (const BuildError& error : build_errors(view)) {
    html += fmt::format(
        "<details class=\"card\"{}><summary><b>Build</b><span class=\"muted gist\">{}</span>"
        "</summary>\n<div class=\"problem\"><p><span class=\"tag bad\">build failed, candidate "
        "fault</span> No points for {}.</p><pre>{}</pre></div></details>\n",
        shown < unfolded_per_page ? " open" : "",
        escape_html(shortened(first_line(error.diagnostics), 200)),
        escape_html(join(error.operators)), escape_html(error.diagnostics));
    shown += unfolded_per_operator;
  }
  for (const OperatorView& item : view.operators) {
    const std::vector<Problem> problems = problems_of(item);
    if (problems.empty()) continue;
    add_problems(item, problems, shown < unfolded_per_page, html);
    shown += std::min(problems.size(), unfolded_per_operator);
  }
  return html;
}

}  // namespace kb
