#pragma once

#include <optional>
#include <string>

#include "base/files.hpp"
#include "base/json.hpp"

namespace kb {

/// How one submission fared. A round's result.json.
struct RoundResult {
  /// In rising order of merit.
  enum class Stage { malformed, build_failed, judged };

  Stage stage = Stage::malformed;
  int64_t passed_cases = 0;
  /// The submission's own failures.
  int64_t failed_cases = 0;
  int64_t failed_hidden_cases = 0;
  /// Of the public cases. Absent without timing.
  std::optional<double> score;
  /// Something was lost to the task or the harness.
  bool is_incomplete = false;

  /// All that the generator may be told, and so all that may decide whether it gets another round.
  bool passes_in_public() const { return passed_cases > 0 && failed_cases == 0; }
  bool passes() const { return passes_in_public() && failed_hidden_cases == 0; }

  /// A right kernel beats any wrong one, however fast.
  bool is_better_than(const RoundResult& other) const;
};

/// Of the report on one operator.
RoundResult result_of_report(const Json& report);

/// As in "3 of 5 cases passed, score 41.2".
std::string describe(const RoundResult& result);

Json to_json(const RoundResult& result);

/// Marks the round as done.
void store_result(const fs::path& round, const RoundResult& result);
std::optional<RoundResult> stored_result(const fs::path& round);

}  // namespace kb
