#pragma once

// What every form of the report says about a run, before any markup.

#include <string>
#include <vector>

#include "report/view.hpp"

namespace kb {

/// The values are the exit statuses.
enum class RunVerdict { passed = 0, failed = 1, incomplete = 3 };

RunVerdict verdict_of(const ReportView& view);

/// As in "Every case passed" or "3 cases failed, 1 case lost".
std::string verdict_text(const ReportView& view);

/// Upstream names no fault, and charges every failure to the candidate.
bool blames_candidate(std::string_view fault);

/// One cause of failure in one operator, whose view must outlive it.
struct Problem {
  /// As in "wrong values".
  std::string kind;
  /// "candidate", "task", "harness" or empty.
  std::string fault;
  std::string cause;
  /// The rest of the message, such as a traceback.
  std::string_view detail;
  /// All that failed in just this way; none if the whole operator did.
  std::vector<const CaseView*> cases;
  std::vector<WorstView> worst;

  /// As in "cases 3, 4", "cases 1, 2 and 90 more", or "all cases".
  std::string where() const;
  /// As in "wrong values, candidate fault".
  std::string label() const;
};

/// Leaves out a failed build, which `build_errors` gives once.
std::vector<Problem> problems_of(const OperatorView& view);

struct BuildError {
  std::string diagnostics;
  std::vector<std::string> operators;
};

std::vector<BuildError> build_errors(const ReportView& view);

struct Notice {
  bool warning = false;
  std::string text;
};

/// What the reader must know before trusting the score.
std::vector<Notice> notices_of(const ReportView& view);

/// Timing flags, repeated inputs and warnings, in words.
std::vector<std::string> remarks_of(const CaseView& view);

/// As in "passed" or "timeout".
std::string outcome_text(const CaseView& view);

/// As in "float16[2, 3]; dim=-1".
std::string signature_text(const CaseView& view);

/// As in "Level 2".
std::string level_text(int64_t level);

/// As in "18/20".
std::string passed_text(const Totals& totals);

/// As in "18/20", or "18/20 public and 3/5 hidden".
std::string passed_text(const OperatorView& view);

/// As in "61.5 of 100", or a dash in a run without a score.
std::string score_text(const ReportView& view, const Totals& totals);

/// The score, the verdict and the speed-up, a line each.
std::vector<std::string> headline_of(const ReportView& view);

struct Dimension {
  const char* name;
  double OperatorScore::* points;
};

/// Those that the report's scheme has; none in a run without a score.
std::vector<Dimension> dimensions_of(const ReportView& view);

}  // namespace kb
