#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <string_view>

#include "scoring/scheme.hpp"

namespace kb {

/// A case's `status`: passed, failed by the candidate, never run because the candidate had failed
/// before, or lost to the task or the harness.
enum class CaseStatus { success, failed, cascade, skipped };

inline constexpr std::array<std::string_view, 4> case_status_names = {"success", "failed",
                                                                      "cascade", "skipped"};

/// One of a summary's `incomplete_reasons`.
inline constexpr std::string_view interrupted_reason = "the run was interrupted";

/// The sums over one operator, one level or the whole run.
struct Totals {
  size_t operators = 0;
  /// Operators for which the scheme threw.
  size_t unscored = 0;
  OperatorScore score;
  size_t cases = 0;
  std::array<size_t, case_status_names.size()> by_status{};
  size_t speedups = 0;
  double log_speedup_sum = 0;

  void add_case(CaseStatus status, std::optional<double> ratio) {
    ++cases;
    ++by_status[static_cast<size_t>(status)];
    if (!ratio) return;
    ++speedups;
    log_speedup_sum += std::log(*ratio);
  }

  void add(const Totals& part) {
    operators += part.operators;
    unscored += part.unscored;
    score.total += part.score.total;
    score.compilation += part.score.compilation;
    score.function += part.score.function;
    score.performance += part.score.performance;
    for (const auto& [name, value] : part.score.metrics) {
      const auto sum = std::ranges::find(score.metrics, name, &Metric::name);
      (sum == score.metrics.end() ? score.metrics.emplace_back(Metric{name}) : *sum).value += value;
    }
    cases += part.cases;
    for (size_t i = 0; i < by_status.size(); ++i) by_status[i] += part.by_status[i];
    speedups += part.speedups;
    log_speedup_sum += part.log_speedup_sum;
  }

  size_t count(CaseStatus status) const { return by_status[static_cast<size_t>(status)]; }
  size_t passed() const { return count(CaseStatus::success); }

  /// The points that these operators could reach, at `each` apiece.
  double out_of(double each) const { return each * static_cast<double>(operators); }

  /// The means over `count` operators. One that lacks a metric, as after a failed build, counts 0.
  std::vector<Metric> mean_metrics(size_t count) const {
    std::vector<Metric> means = score.metrics;
    for (Metric& metric : means) metric.value /= static_cast<double>(count);
    return means;
  }

  std::optional<double> geomean_speedup() const {
    if (speedups == 0) return std::nullopt;
    return std::exp(log_speedup_sum / static_cast<double>(speedups));
  }
};

/// `part` over `whole`, or 0 where there is nothing to divide by.
inline double rate(size_t part, size_t whole) {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

}  // namespace kb
