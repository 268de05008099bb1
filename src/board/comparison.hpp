#pragma once

// What got worse and what got better between two reports. Nothing here tells of a hidden case's
// inputs or time, or of an expected value, so it may go into a public log.

#include <optional>
#include <string>
#include <vector>

#include "base/json.hpp"
#include "board/time_change.hpp"

namespace kb {

struct ComparisonOptions {
  /// A share of the time that a change must exceed, beyond the noise.
  double tolerance = 0;
  /// In place of usual_drift().
  std::optional<double> drift;
  bool verdicts_only = false;
  bool allows_missing = false;
  /// Conditions that differ are noted and not refused.
  bool forced = false;
};

struct Difference {
  /// "case", "operator" or "run".
  std::string scope;
  std::string id;
  /// "time", "verdict" or "missing".
  std::string kind;
  /// As in "passed" or "1.25 ms". A time is given for a single case only.
  std::string before;
  std::string after;
  std::optional<TimeChange> time;
};

struct ComparedRun {
  std::string name;
  std::optional<double> score;
  size_t passed = 0;
  size_t cases = 0;
};

struct RunComparison {
  ComparedRun before;
  ComparedRun after;
  std::vector<Difference> regressions;
  std::vector<Difference> gains;
  /// Times whose change is within the noise.
  std::vector<Difference> undecided;
  /// What passed before, and was lost to the task or the harness in the new run.
  std::vector<Difference> lost;
  std::vector<std::string> notes;

  /// 1 after a regression, else 3 if something was lost, else 0.
  int exit_status() const { return !regressions.empty() ? 1 : !lost.empty() ? 3 : 0; }
};

/// Throws InputError for runs that cannot be compared, naming how they differ.
RunComparison compare_reports(const Json& before, const Json& after,
                              const ComparisonOptions& options);

std::string comparison_text(const RunComparison& comparison);
Json comparison_json(const RunComparison& comparison);

}  // namespace kb
