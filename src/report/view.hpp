#pragma once

// The part of a JSON report that is shown. Every renderer starts from this, so a report that can
// be viewed can be rendered. All text in it is still unescaped.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/json.hpp"
#include "report/totals.hpp"

namespace kb {

struct WorstView {
  std::string output;
  /// As in "[3, 17]".
  std::string index;
  std::string actual;
  std::string expected;
};

struct CaseView {
  std::string id;
  /// The id without the task's, as in "7".
  std::string number;
  std::string inputs;
  std::string attrs;
  std::string note;
  CaseStatus status = CaseStatus::success;
  std::string failure_type;
  /// Empty in upstream's reports.
  std::string fault;
  std::string error;
  std::string timing_error;
  std::vector<WorstView> worst;
  std::optional<double> max_diff;
  // Times and ratios are finite and positive.
  std::optional<double> elapsed_us;
  std::optional<double> median_us;
  std::optional<double> spread_us;
  std::optional<double> baseline_us;
  std::optional<double> t_hw_us;
  std::optional<double> speedup;
  std::optional<double> perf_score;
  std::vector<std::string> flags;
  std::vector<std::string> repeated_inputs;
  std::vector<std::string> warnings;
};

struct OperatorView {
  std::string id;
  std::string name;
  std::string target;
  std::string compilation_error;
  std::string task_error;
  /// Why upstream took the score away.
  std::string score_error;
  /// Here and below, `totals` are of the public cases.
  Totals totals;
  Totals hidden;
  /// The public ones, then the hidden ones.
  std::vector<CaseView> cases;
};

struct LevelView {
  Totals totals;
  Totals hidden;
  /// Positions in `ReportView::operators`.
  std::vector<size_t> operators;
  std::vector<Metric> suite_metrics;
};

struct SetupGroup {
  std::string title;
  std::vector<std::pair<std::string, std::string>> entries;
};

struct ReportView {
  std::string eval_code;
  std::string bench;
  std::string submission;
  std::string device;
  std::string timestamp;
  std::string scheme;
  std::string scheme_description;
  OperatorScore full_marks;
  std::optional<double> score;
  std::string score_unavailable_reason;
  std::optional<double> suite_max_score;
  /// Means over the whole suite, where an operator that was not submitted counts 0.
  std::vector<Metric> suite_metrics;
  bool built = true;
  std::optional<int64_t> public_seed;
  std::string anchor_note;
  std::vector<std::string> incomplete_reasons;
  std::vector<std::string> warnings;
  Totals totals;
  bool has_hidden = false;
  Totals hidden;
  /// Level 0 holds the operators that have none.
  std::map<int64_t, LevelView> levels;
  std::vector<OperatorView> operators;
  std::optional<double> wall_seconds;
  /// Longest first, with the unattributed rest as "other".
  std::vector<std::pair<std::string, double>> phases;
  std::vector<SetupGroup> setup;

  Totals public_and_hidden() const {
    Totals both = totals;
    both.add(hidden);
    return both;
  }
};

/// Throws InputError, naming the first value that has the wrong type.
ReportView view_of(const Json& report);

}  // namespace kb
