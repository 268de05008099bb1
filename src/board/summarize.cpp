#include <algorithm>
#include <cmath>
#include <set>
#include <span>

#include "base/text.hpp"
#include "board/conditions.hpp"
#include "board/noise.hpp"
#include "board/run_summary.hpp"
#include "board/site.hpp"
#include "report/field.hpp"
#include "report/wording.hpp"

namespace kb {
namespace {

constexpr size_t longest_label = 200;
/// No scheme comes near this, and sums of such scores stay finite.
constexpr double largest_score = 1e12;

std::string label_of(std::string_view text) { return shortened(trim(text), longest_label); }

/// The share of a case's points for speed that it would lose by taking `more_us` longer.
double share_lost(const CaseView& item, double us, double more_us, bool anchored) {
  const auto at = [&](double time) {
    return hap({Outcome::passed, time, item.baseline_us, item.t_hw_us}).value_or(0);
  };
  return anchored && at(us) > 0 ? 1 - at(us + more_us) / at(us) : 1 - us / (us + more_us);
}

class Summarizer {
 public:
  Summarizer(const Json& report, const ReportView& view)
      : view_(view),
        measurements_(measurements_of(report)),
        drift_(usual_drift(report)),
        timed_(is_timed(report, view)) {}

  OperatorSummary summarize(const OperatorView& record, int64_t level, const Field& field) const {
    const std::span<const CaseView> open(record.cases.data(), record.totals.cases);
    OperatorSummary summary{.id = record.id,
                            .name = label_of(record.name),
                            .level = level,
                            .category = label_of(field["category"].text()),
                            .anchor_level = timed_ ? anchor_level(open) : std::nullopt,
                            .open = tally(record.totals, open, field)};
    if (record.hidden.operators > 0) {
      summary.hidden = tally(record.hidden, std::span(record.cases).subspan(open.size()), field);
    }
    return summary;
  }

  bool lacks_samples() const {
    return !measurements_.empty() && std::ranges::none_of(measurements_, [](const auto& entry) {
      return entry.second.has_samples;
    });
  }

 private:
  static std::optional<double> anchor_level(std::span<const CaseView> cases) {
    if (cases.empty()) return std::nullopt;
    double sum = 0;
    for (const CaseView& item : cases) {
      if (!item.baseline_us) return std::nullopt;
      sum += (std::log(*item.baseline_us) + std::log(item.t_hw_us.value_or(*item.baseline_us))) / 2;
    }
    return sum / static_cast<double>(cases.size());
  }

  /// Carries each time's error through the score. A scheme that is not anchored is taken to pay in
  /// proportion to the speed.
  Tally tally(const Totals& totals, std::span<const CaseView> cases, const Field& field) const {
    Tally result{.totals = totals};
    if (!timed_) {
      result.totals.score.total = static_cast<double>(totals.passed());
      return result;
    }
    const bool anchored = view_.full_marks.performance > 0;
    const double for_speed = anchored ? totals.score.performance : totals.score.total;
    if (std::max(std::abs(for_speed), std::abs(totals.score.total)) > largest_score) {
      field["score"].reject("a score that a scheme can give");
    }
    const auto weight = [](const CaseView& item) { return std::abs(item.perf_score.value_or(0)); };
    double weights = 0;
    for (const CaseView& item : cases) weights += weight(item);
    for (const CaseView& item : cases) {
      const auto found = measurements_.find(item.id);
      if (found == measurements_.end() || weight(item) == 0) continue;
      const Measurement& time = found->second;
      const double points = std::abs(for_speed) * (weight(item) / weights);
      const double drift_us = drift_ * (time.us + time.offset_us);
      // Taken at the interval's edge, so that a case is never in doubt by more than it earns.
      const auto doubt = [&](double error_us) {
        return points * share_lost(item, time.us, deviations_for_95_percent * error_us, anchored) /
               deviations_for_95_percent;
      };
      const double shared = doubt(drift_us);
      const double whole = doubt(std::hypot(time.error_us, case_drift_factor * drift_us, drift_us));
      result.variance += std::max(whole * whole - shared * shared, 0.0);
      result.slope += shared / drift_;
    }
    return result;
  }

  const ReportView& view_;
  std::map<std::string, Measurement> measurements_;
  double drift_;
  bool timed_;
};

size_t count_in(const Field& field) {
  return static_cast<size_t>(std::max<int64_t>(field.integer().value_or(0), 0));
}

std::map<std::string, size_t> counts_in(const Field& field) {
  std::map<std::string, size_t> counts;
  for (const auto& [name, count] : field.members()) counts[label_of(name)] = count_in(count);
  return counts;
}

NamedTexts environment_of(const Field& environment) {
  constexpr std::pair<const char*, const char*> shown[] = {
      {"npu", "NPU"},       {"cpu", "CPU"},         {"cann", "CANN"},
      {"driver", "Driver"}, {"pytorch", "PyTorch"}, {"pytorch_npu", "torch_npu"},
      {"python", "Python"}, {"os", "System"}};
  NamedTexts entries;
  for (const auto& [key, name] : shown) {
    const std::string value = label_of(environment[key].scalar());
    if (!value.empty()) entries.emplace_back(name, value);
  }
  return entries;
}

}  // namespace

Json summarize_run(const Json& report) {
  const ReportView view = view_of(report);
  const Field root(report);
  const Field labels = root["setup_info"]["metadata"];
  const Summarizer summarizer(report, view);
  RunSummary run{.name = label_of(view.eval_code),
                 .model = label_of(labels["base_model"].scalar()),
                 .agent = label_of(labels["agent_skill"].scalar()),
                 .harness = label_of(labels["harness"].scalar()),
                 .timestamp = label_of(view.timestamp),
                 .environment = environment_of(root["setup_info"]["environment"]),
                 .timed = is_timed(report, view),
                 .built = view.built,
                 .incomplete = !view.incomplete_reasons.empty(),
                 .measured_anchors = root["anchors"]["measured"].scalar() == "true",
                 .assumed_error = summarizer.lacks_samples(),
                 .drift = usual_drift(report),
                 .full_marks = view.full_marks.total,
                 .suite_operators = count_in(root["summary"]["suite_operators"]),
                 .suite_levels = counts_in(root["suite"]["levels"]),
                 .suite_categories = counts_in(root["suite"]["categories"])};
  if (run.name.empty()) run.name = "unnamed run";
  if (run.model.empty()) run.model = run.name;
  for (const Condition& condition : conditions_of(report, view)) {
    run.conditions.emplace_back(condition.name, condition.value);
  }
  const std::vector<Field> fields = root["operators"].items();
  std::set<std::string> seen;
  for (const auto& [number, level] : view.levels) {
    for (const size_t position : level.operators) {
      const OperatorView& record = view.operators[position];
      if (!seen.insert(record.id).second) fields[position]["rel_path"].reject("listed only once");
      if (is_placeholder(record)) continue;
      run.operators.push_back(summarizer.summarize(record, number, fields[position]));
    }
  }
  return summary_to_json(run);
}

}  // namespace kb
