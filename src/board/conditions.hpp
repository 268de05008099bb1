#pragma once

// What two runs must have in common for their scores to mean the same. Which operators a run
// covers is not among it: an operator that is absent just earns nothing.

#include <string>
#include <string_view>
#include <vector>

#include "report/view.hpp"

namespace kb {

/// The least that differs between runs that differ in a condition.
enum class Affects { scores, selection, times, verdicts };

struct Condition {
  std::string name;
  std::string value;
  Affects affects = Affects::verdicts;
};

inline constexpr std::string_view hardware_condition = "Hardware";
inline constexpr std::string_view bench_condition = "Bench";
inline constexpr std::string_view cases_condition = "Cases";
inline constexpr std::string_view all_cases = "all";

/// The same names in the same order for every report. `view` is that of `report`.
std::vector<Condition> conditions_of(const Json& report, const ReportView& view);

bool is_timed(const Json& report, const ReportView& view);

/// Since 1970, on the clock of the machine that wrote it. Nothing unless it is an ISO timestamp.
std::optional<int64_t> seconds_of(std::string timestamp);

/// Whether this stands in for the operators of a build that failed before they were known.
bool is_placeholder(const OperatorView& view);

}  // namespace kb
