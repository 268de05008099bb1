#pragma once

// All that the boards keep of a run. It is stored as JSON, with a row for each operator:
//
//   [id, name, level, category, anchor level or null, public tally, hidden tally or null]
//
// where a tally is [cases, passed, speed-ups, sum of their logarithms, points, variance, slope].

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/json.hpp"
#include "report/totals.hpp"

namespace kb {

inline constexpr int run_summary_version = 1;

inline constexpr double deviations_for_95_percent = 1.96;

/// The sums over some of a run's operators, with what is known of their error.
struct Tally {
  /// Of the statuses, only passes are counted. In a run without timing, a pass is a point.
  Totals totals;
  /// Of the points, from what is independent between cases.
  double variance = 0;
  /// The points that are lost for each share by which all times grow.
  double slope = 0;
  /// The points that the run owes to its measured anchors' being unlike the board's.
  double anchor_gain = 0;

  double points() const { return totals.score.total; }
  void add(const Tally& part);
  /// Half of the 95% interval of the points.
  double error(double drift) const;
};

struct OperatorSummary {
  std::string id;
  std::string name;
  int64_t level = 0;
  std::string category;
  /// The mean logarithm of its anchors, if every public case has them.
  std::optional<double> anchor_level;
  Tally open;
  std::optional<Tally> hidden;
};

using NamedTexts = std::vector<std::pair<std::string, std::string>>;

struct RunSummary {
  std::string name;
  /// The run's name, if it has no such label.
  std::string model;
  std::string agent;
  std::string harness;
  /// As in "2026-03-01T14:05:09", on the clock of the machine that ran it.
  std::string timestamp;
  NamedTexts conditions;
  NamedTexts environment;
  bool timed = true;
  bool built = true;
  bool incomplete = false;
  bool measured_anchors = false;
  /// Whether the error is assumed, as the times came without samples.
  bool assumed_error = false;
  double drift = 0;
  double full_marks = 0;
  /// The operators of the whole suite, where the report tells: in all, by level and by category.
  size_t suite_operators = 0;
  std::map<std::string, size_t> suite_levels;
  std::map<std::string, size_t> suite_categories;
  std::vector<OperatorSummary> operators;
};

Json summary_to_json(const RunSummary& run);

/// Throws InputError for one that is damaged or has another version.
RunSummary summary_from_json(const Json& json);

}  // namespace kb
