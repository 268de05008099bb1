// Positions are percentages, so that a chart fits any width while its text keeps its size.

#include <fmt/chrono.h>

#include <algorithm>
#include <cmath>

#include "board/charts.hpp"
#include "board/markup.hpp"
#include "board/page_names.hpp"
#include "report/escape.hpp"
#include "report/wording.hpp"

namespace kb {
namespace {

/// More than this would only overlap, and the line alone is drawn.
constexpr size_t most_marked_runs = 40;
constexpr size_t most_drawn_runs = 500;
constexpr size_t most_sparkline_runs = 20;

struct Extent {
  double low = HUGE_VAL;
  double high = -HUGE_VAL;

  void cover(double value) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
  double percent(double value) const {
    return high > low ? 100 * (value - low) / (high - low) : 50;
  }
};

struct PlotArea {
  Extent times;
  Extent points;

  double x(const Standing& standing) const {
    return times.percent(static_cast<double>(standing.run->time.value_or(0)));
  }
  double y(double value) const { return 100 - points.percent(value); }
};

/// Widens the extent to round figures, and gives the step between them.
double round_outwards(Extent& extent) {
  const double least = std::max({extent.high - extent.low, std::abs(extent.high) / 50, 4.0}) / 5;
  const double power = std::pow(10, std::floor(std::log10(least)));
  const double step = power * (least <= power       ? 1
                               : least <= 2 * power ? 2
                               : least <= 5 * power ? 5
                                                    : 10);
  extent.low = step * std::floor(extent.low / step);
  extent.high = std::max(step * std::ceil(extent.high / step), extent.low + step);
  return step;
}

/// Keeps the first and the last.
void thin_out(std::vector<Standing>& runs) {
  if (runs.size() <= most_drawn_runs) return;
  for (size_t i = 0; i < most_drawn_runs; ++i) {
    runs[i] = runs[i * (runs.size() - 1) / (most_drawn_runs - 1)];
  }
  runs.resize(most_drawn_runs);
}

std::string axes_svg(const PlotArea& area, double step) {
  std::string svg;
  for (long i = 0; i <= std::lround((area.points.high - area.points.low) / step); ++i) {
    const double value = area.points.low + step * static_cast<double>(i);
    svg += fmt::format(R"(<line class="grid" x2="100%" y1="{0:.1f}%" y2="{0:.1f}%"/>)"
                       R"(<text x="-10" y="{0:.1f}%" dy="4" text-anchor="end">{1:.0f}</text>)",
                       area.y(value), value);
  }
  constexpr double day = 86'400;
  const bool by_day = area.times.high - area.times.low > 3 * day;
  for (const auto& [share, anchor] : {std::pair(0.0, "start"), {0.5, "middle"}, {1.0, "end"}}) {
    const std::tm time =
        fmt::gmtime(static_cast<std::time_t>(std::lerp(area.times.low, area.times.high, share)));
    svg += fmt::format(
        R"(<text x="{:.0f}%" y="100%" dy="22" text-anchor="{}">{}</text>)", 100 * share, anchor,
        by_day ? fmt::format("{:%Y-%m-%d}", time) : fmt::format("{:%m-%d %H:%M}", time));
  }
  return svg + "\n";
}

std::string line_svg(std::string_view css_class, const std::string& corners) {
  return fmt::format(R"(<svg viewBox="0 0 100 100" preserveAspectRatio="none">)"
                     R"(<polyline class="{}" points="{}"/></svg>)",
                     css_class, corners);
}

std::string mark_svg(const Standing& standing, const PlotArea& area) {
  const RunSummary& run = standing.run->summary;
  return fmt::format(R"(<line x1="{0:.1f}%" x2="{0:.1f}%" y1="{1:.1f}%" y2="{2:.1f}%"/>)"
                     R"(<a href="{3}" tabindex="-1"><circle cx="{0:.1f}%" cy="{4:.1f}%" r="4"/>)"
                     "<title>{5}, {6}: {7}</title></a>\n",
                     area.x(standing), area.y(standing.points() - standing.error()),
                     area.y(standing.points() + standing.error()),
                     escape_html(page_file(run_stem(standing.run->id))), area.y(standing.points()),
                     escape_html(run.model), escape_html(moment_text(*standing.run)),
                     points_text(standing.points(), run));
}

std::string series_svg(const TrendSeries& series, const PlotArea& area, bool with_hidden) {
  std::string open;
  std::string hidden;
  std::string marks;
  const bool marked = series.runs.size() <= most_marked_runs;
  for (const Standing& standing : series.runs) {
    open += fmt::format("{:.1f},{:.1f} ", area.x(standing), area.y(standing.points()));
    if (with_hidden && standing.result->has_hidden()) {
      const double y = area.y(standing.result->hidden.points());
      hidden += fmt::format("{:.1f},{:.1f} ", area.x(standing), y);
      if (marked) {
        marks += fmt::format(R"(<circle class="unseen" cx="{:.1f}%" cy="{:.1f}%" r="3.5"/>)",
                             area.x(standing), y);
      }
    }
    if (marked) marks += mark_svg(standing, area);
  }
  return line_svg("open", open) + (hidden.empty() ? "" : line_svg("unseen", hidden)) + marks;
}

}  // namespace

std::string trend_chart_html(const std::vector<TrendSeries>& all, bool with_hidden) {
  std::vector<TrendSeries> dated = all;
  PlotArea area;
  bool has_hidden = false;
  size_t longest = 0;
  for (TrendSeries& series : dated) {
    std::erase_if(series.runs, [](const Standing& standing) { return !standing.run->time; });
    thin_out(series.runs);
    longest = std::max(longest, series.runs.size());
    for (const Standing& standing : series.runs) {
      area.times.cover(static_cast<double>(standing.run->time.value_or(0)));
      area.points.cover(standing.points() - standing.error());
      area.points.cover(standing.points() + standing.error());
      if (!with_hidden || !standing.result->has_hidden()) continue;
      area.points.cover(standing.result->hidden.points());
      has_hidden = true;
    }
  }
  if (longest < 2) return {};
  std::string svg = axes_svg(area, round_outwards(area.points));
  std::string legend;
  for (size_t i = 0; i < dated.size(); ++i) {
    svg +=
        fmt::format("<g class=\"series-{}\">{}</g>\n", i, series_svg(dated[i], area, with_hidden));
    legend +=
        fmt::format(R"(<li class="series-{}"><i class="dot"></i>{}</li>)", i, dated[i].label_html);
  }
  if (has_hidden) legend += R"(<li><i class="dot unseen"></i>Hidden cases</li>)";
  return fmt::format(
      "<figure class=\"card trend\"><svg role=\"img\" aria-label=\"Scores over time\">\n{}</svg>\n"
      "<figcaption><ul class=\"key\">{}</ul></figcaption></figure>\n",
      svg, legend);
}

std::string sparkline_html(const std::vector<Standing>& runs) {
  if (runs.size() < 2) return {};
  const auto latest = std::span(runs).last(std::min(runs.size(), most_sparkline_runs));
  PlotArea area;
  // With the intervals in the extent, mere noise does not look like a trend.
  for (const Standing& standing : latest) {
    area.points.cover(standing.points() - standing.error());
    area.points.cover(standing.points() + standing.error());
  }
  std::string corners;
  for (size_t i = 0; i < latest.size(); ++i) {
    corners +=
        fmt::format("{:.0f},{:.0f} ", 100 * rate(i, latest.size() - 1), area.y(latest[i].points()));
  }
  return R"(<span class="spark" aria-hidden="true">)" + line_svg("open", corners) + "</span>";
}

}  // namespace kb
