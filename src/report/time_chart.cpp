#include "report/time_chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "report/html.hpp"
#include "report/wording.hpp"

namespace kb {
namespace {

/// Keeps the labels apart at the width of a phone.
constexpr double wanted_axis_steps = 4;
/// Times further than this from their baseline are drawn at the end of the axis.
constexpr double max_axis_decades = 6;

/// The baseline that a timed case is scored against.
std::optional<double> chart_origin(const CaseView& view) {
  if (!view.elapsed_us) return std::nullopt;
  if (view.baseline_us || !view.t_hw_us) return view.baseline_us;
  return baseline_cap_us(*view.t_hw_us);
}

double decades_from(double origin, double time) {
  if (time <= 0) return -max_axis_decades;
  return std::clamp(std::log10(time / origin), -max_axis_decades, max_axis_decades);
}

}  // namespace

TimeChart::TimeChart(const OperatorView& view) {
  // Rounding must not add a decade for a baseline capped at exactly ten times its bound.
  constexpr double slack = 1e-6;
  double least = -1;
  double most = 1;
  for (const CaseView& item : view.cases) {
    const auto origin = chart_origin(item);
    for (const auto& time : {item.elapsed_us, item.t_hw_us}) {
      if (!origin || !time) continue;
      least = std::min(least, decades_from(*origin, *time) + slack);
      most = std::max(most, decades_from(*origin, *time) - slack);
    }
  }
  const double step = std::ceil((std::ceil(most) - std::floor(least)) / wanted_axis_steps);
  decades_per_step_ = static_cast<int>(step);
  first_ = static_cast<int>(std::floor(least / step) * step);
  steps_ = static_cast<int>(std::ceil(most / step) - std::floor(least / step));
}

std::string TimeChart::axis() const {
  std::string html;
  for (int step = 0; step <= steps_; ++step) {
    const int exponent = first_ + step * decades_per_step_;
    // Only the ends of a short axis have room for a word.
    const char* side = steps_ > 3 ? "" : step == 0 ? " faster" : step == steps_ ? " slower" : "";
    const std::string factor = std::abs(exponent) <= 3
                                   ? fmt::format("{}", std::pow(10.0, std::abs(exponent)))
                                   : fmt::format("10<sup>{}</sup>", std::abs(exponent));
    html += fmt::format(R"(<span style="left:{}">{}</span>)",
                        css_percent(static_cast<double>(step) / steps_),
                        exponent == 0 ? "baseline" : factor + "×" + side);
  }
  return "<div class=\"axis\">" + html + "</div>";
}

std::string TimeChart::row(const CaseView& view) const {
  const auto origin = chart_origin(view);
  if (!origin) return {};
  const auto share = [&](double time) {
    return std::clamp((decades_from(*origin, time) - first_) / (steps_ * decades_per_step_), 0.0,
                      1.0);
  };
  std::string html;
  const auto add_span = [&](std::string_view css_class, double from, double to) {
    html += fmt::format(R"(<i class="{}" style="left:{};width:{}"></i>)", css_class,
                        css_percent(std::min(from, to)), css_percent(std::abs(to - from)));
  };
  const auto add_mark = [&](std::string_view css_class, double at) {
    html += fmt::format(R"(<i class="{}" style="left:{}"></i>)", css_class, css_percent(at));
  };
  const double time = *view.elapsed_us;
  if (view.t_hw_us) add_span("bound", 0, share(*view.t_hw_us));
  add_span("gap", share(time), share(*origin));
  if (view.median_us && view.spread_us) {
    add_span("spread", share(*view.median_us - *view.spread_us / 2),
             share(*view.median_us + *view.spread_us / 2));
  }
  add_mark("baseline", share(*origin));
  add_mark("time", share(time));
  return fmt::format(
      R"(<div class="chart {}" role="img" title="time {}, spread {}, baseline {}, bound {}">{}</div>)",
      time <= *origin ? "faster" : "slower", time_text(time), time_text(view.spread_us),
      time_text(origin), time_text(view.t_hw_us), html);
}

}  // namespace kb
