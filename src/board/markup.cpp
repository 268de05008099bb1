#include "board/markup.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "board/conditions.hpp"
#include "board/page_names.hpp"
#include "report/escape.hpp"
#include "report/html.hpp"
#include "report/wording.hpp"

namespace kb {

size_t page_count(size_t rows) { return rows == 0 ? 1 : (rows - 1) / rows_per_page + 1; }

std::string pager_html(std::string_view stem, size_t number, size_t rows) {
  const size_t last = page_count(rows);
  if (last == 1) return {};
  std::string html;
  for (size_t page = 1; page <= last; ++page) {
    const size_t distance = std::max(page, number) - std::min(page, number);
    if (page == 1 || page == last || distance <= 2) {
      html += fmt::format(R"(<a href="{}" aria-label="Page {}"{}>{}</a>)", page_file(stem, page),
                          page, page == number ? R"( aria-current="page")" : "", page);
    } else if (distance == 3) {
      html += "<span>…</span>";
    }
  }
  return R"(<nav class="chips pager" aria-label="Pages">)" + html + "</nav>\n";
}

std::string link_html(std::string_view stem, std::string_view label, bool is_current) {
  constexpr size_t longest = 110;
  return fmt::format(R"(<a href="{}"{}>{}</a>)", escape_html(page_file(stem)),
                     is_current ? R"( aria-current="page")" : "",
                     escape_html(shortened(label, longest)));
}

std::string heading_html(std::string_view above_html, std::string_view title,
                         std::string_view below_html) {
  return fmt::format(
      "<div class=\"heading\"><p class=\"above\">{}</p>\n<h1>{}</h1>\n<p class=\"muted\">{}</p>"
      "</div>\n",
      above_html, escape_html(title), below_html);
}

std::string section_html(std::string_view title, std::string_view remark, std::string_view html) {
  if (html.empty()) return {};
  return fmt::format("<section>\n<h2>{}</h2>\n<p class=\"remark\">{}</p>\n{}</section>\n",
                     escape_html(title), escape_html(remark), html);
}

std::string table_html(std::string_view css_class, std::string_view caption,
                       std::string_view head_html, std::string_view rows_html) {
  return fmt::format(
      "<div class=\"card scrolls\" role=\"region\" tabindex=\"0\" aria-label=\"{}\">"
      "<table class=\"{}\">\n<thead><tr>{}</tr></thead>\n<tbody>\n{}</tbody></table></div>\n",
      escape_html(caption), css_class, head_html, rows_html);
}

std::string facts_html(const NamedTexts& facts) {
  std::string html;
  for (const auto& [name, value] : facts) {
    html += fmt::format("<div><dt>{}</dt><dd>{}</dd></div>\n", escape_html(name),
                        escape_html(shortened(value, 200)));
  }
  return "<dl class=\"facts\">\n" + html + "</dl>\n";
}

std::string board_title(const Board& board) {
  std::string title = board.condition(hardware_condition);
  // A CPU's id is its description with the spaces and capitals taken out.
  for (const auto& [name, value] : board.runs().front()->summary.environment) {
    if (name == "CPU" && title.starts_with("cpu-")) title = value;
  }
  const std::string bench = board.condition(bench_condition);
  if (!bench.empty()) title = bench + " on " + title;
  if (!board.has_all_cases()) title += " · some cases only";
  return board.is_timed() ? title : title + " · untimed";
}

std::string setup_text(const RunSummary& run) {
  std::vector labels{run.agent, run.harness};
  std::erase(labels, "");
  return shortened(join(labels, " · "), 90);
}

std::string moment_text(const BoardRun& run) {
  if (!run.time) return std::string(no_figure);
  std::string text = run.summary.timestamp.substr(0, std::string_view("2000-01-01T00:00").size());
  std::ranges::replace(text, 'T', ' ');
  return text;
}

std::string points_text(double points, const RunSummary& run) {
  return fixed_text(points, run.timed ? 1 : 0);
}

std::string score_html(const Tally& tally, const RunSummary& run) {
  std::string html = "<b>" + points_text(tally.points(), run) + "</b>";
  if (!run.timed) return html;
  return html + fmt::format(R"( <small class="error">± {:.1f}{}</small>)", tally.error(run.drift),
                            run.assumed_error ? "*" : "");
}

std::string interval_bar_html(const Tally& tally, const RunSummary& run, double most) {
  const double error = tally.error(run.drift);
  std::string html = html_fill("fill", tally.points(), most);
  if (error > 0 && most > 0) {
    html += fmt::format(R"(<i class="whisker" style="left:{};right:{}"></i>)",
                        css_percent((tally.points() - error) / most),
                        css_percent(1 - (tally.points() + error) / most));
  }
  return R"(<span class="interval" aria-hidden="true">)" + html + "</span>";
}

std::string hidden_html(const ScopeResult& result, const RunSummary& run) {
  if (!result.has_hidden()) return std::string(no_figure);
  const Totals& totals = result.hidden.totals;
  return run.timed ? points_text(result.hidden.points(), run)
                   : fmt::format("{}/{}", totals.passed(), totals.cases);
}

std::string run_tags_html(const RunSummary& run) {
  return std::string(run.built ? "" : R"( <span class="tag bad">build failed</span>)") +
         (run.incomplete ? R"( <span class="tag warn">incomplete</span>)" : "");
}

std::string rank_range_text(const Rank& rank) {
  return rank.best == rank.worst ? "" : fmt::format("{}–{}", rank.best, rank.worst);
}

}  // namespace kb
