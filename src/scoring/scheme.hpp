#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/json.hpp"
#include "base/registry.hpp"

namespace kb {

enum class Outcome {
  passed,
  /// The candidate ran and gave wrong values.
  wrong,
  /// Any other failure of the candidate: it raised, crashed, hung or broke the interface.
  broken,
  /// Lost to the task or the harness. It earns nothing and is not the candidate's failure.
  lost,
};

/// What a scheme knows of one case. Times are in microseconds.
struct CaseFacts {
  Outcome outcome = Outcome::lost;
  std::optional<double> elapsed_us;
  std::optional<double> baseline_us;
  std::optional<double> t_hw_us;
  /// As in "level1/exp_1".
  std::string id;
  /// From a scheme that scores cases itself and leaves the operator to a built-in one.
  std::optional<double> score;
};

/// A figure that a scheme reports beside the score. NaN where it is not known.
struct Metric {
  std::string name;
  double value = 0;
};

/// By name, with null for those that are not known.
Json metrics_json(const std::vector<Metric>& metrics);

/// In points. The three dimensions add up to `total` in schemes that have them.
struct OperatorScore {
  double total = 0;
  double compilation = 0;
  double function = 0;
  double performance = 0;
  /// Levels and the total show their means over the operators.
  std::vector<Metric> metrics;
};

class ScoringScheme {
 public:
  virtual ~ScoringScheme() = default;
  virtual std::string description() const = 0;
  /// The report's `perf_score`; nothing for a case that did not pass or was not timed.
  virtual std::optional<double> score_case(const CaseFacts& facts) const = 0;
  virtual OperatorScore score_operator(std::span<const CaseFacts> cases, bool built) const = 0;
  /// What reports show an operator's score against. Zero for a dimension that the scheme lacks.
  virtual OperatorScore full_marks() const { return {.total = 100}; }
  /// A baseline in place of `known`'s, asked for before the case runs. `fields` describe the case
  /// as suite/spec_fields.hpp does. With neither, the baseline is measured.
  virtual std::optional<double> choose_baseline(const Json& /*fields*/,
                                                const CaseFacts& /*known*/) const {
    return std::nullopt;
  }
};

using SchemeRegistry = Registry<std::shared_ptr<const ScoringScheme>>;

/// Adds `cann`, `cann_build`, `simple_comparison`, `stanford` and `recording_only`.
void add_builtin_schemes(SchemeRegistry& registry);

/// The slowest baseline that counts, and the stand-in for a missing one: max(10 t_hw, 10 µs).
double baseline_cap_us(double t_hw_us);

/// Hardware-anchored performance: 0.5 at the baseline, 1 at the hardware bound, never clamped.
/// Nothing for a case that did not pass, for unusable times, and where it would be negative.
std::optional<double> hap(const CaseFacts& facts);

/// The baseline over the time; nothing unless the case passed and both are positive.
std::optional<double> speedup(const CaseFacts& facts);

}  // namespace kb
