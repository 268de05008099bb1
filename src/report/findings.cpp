#include "report/findings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "report/hidden.hpp"
#include "report/report.hpp"
#include "report/wording.hpp"

namespace kb {
namespace {

constexpr size_t most_cases_named = 40;

Problem make_problem(std::string kind, std::string fault, std::string_view message) {
  message = trim(message);
  const size_t end = message.find('\n');
  return {.kind = std::move(kind),
          .fault = std::move(fault),
          .cause = message.empty() ? "no cause was recorded" : std::string(first_line(message)),
          .detail = end == std::string_view::npos ? "" : message.substr(end + 1)};
}

void add_case_notices(const ReportView& view, std::vector<Notice>& notices) {
  size_t below_bound = 0;
  size_t warned = 0;
  std::string first_warning;
  for (const OperatorView& parent : view.operators) {
    for (const CaseView& item : parent.cases) {
      below_bound += item.elapsed_us && item.elapsed_us < item.t_hw_us;
      if (!item.warnings.empty() && ++warned == 1) {
        first_warning = fmt::format("{}: {}", item.id, item.warnings.front());
      }
    }
  }
  if (below_bound) {
    notices.push_back(
        {true, counted(below_bound, "case") + " ran faster than the hardware bound."});
  }
  if (warned > 1) first_warning += fmt::format(" ({} cases have warnings)", warned);
  if (warned) notices.push_back({true, first_warning});
}

}  // namespace

RunVerdict verdict_of(const ReportView& view) {
  const Totals totals = view.public_and_hidden();
  if (!view.incomplete_reasons.empty() || totals.count(CaseStatus::skipped)) {
    return RunVerdict::incomplete;
  }
  const bool zeroed = std::ranges::any_of(
      view.operators, [](const OperatorView& item) { return !item.score_error.empty(); });
  const bool clean = view.built && !zeroed && totals.passed() == totals.cases;
  return clean ? RunVerdict::passed : RunVerdict::failed;
}

int exit_status(const Json& report) { return static_cast<int>(verdict_of(view_of(report))); }

std::string verdict_text(const ReportView& view) {
  if (!view.built) return "The build failed";
  if (view.totals.cases == 0) return "No cases ran";
  std::vector<std::string> parts;
  for (const auto& [status, word] :
       {std::pair(CaseStatus::failed, "failed"), std::pair(CaseStatus::cascade, "not run"),
        std::pair(CaseStatus::skipped, "lost")}) {
    if (const size_t count = view.public_and_hidden().count(status)) {
      parts.push_back(fmt::format("{} {}", counted(count, "case"), word));
    }
  }
  if (!parts.empty()) return join(parts);
  switch (verdict_of(view)) {
    case RunVerdict::incomplete: return "Incomplete";
    case RunVerdict::failed: return "A score was withheld";
    case RunVerdict::passed: break;
  }
  return "Every case passed";
}

bool blames_candidate(std::string_view fault) { return fault.empty() || fault == "candidate"; }

std::string Problem::where() const {
  if (cases.empty()) return "all cases";
  const size_t named = std::min(cases.size(), most_cases_named);
  std::vector<std::string> numbers(named);
  for (size_t i = 0; i < named; ++i) numbers[i] = cases[i]->number;
  return (cases.size() == 1 ? "case " : "cases ") + join(numbers) +
         (named < cases.size() ? fmt::format(" and {} more", cases.size() - named) : "");
}

std::string Problem::label() const {
  return fault.empty() ? kind : fmt::format("{}, {} fault", kind, fault);
}

std::vector<Problem> problems_of(const OperatorView& view) {
  std::vector<Problem> problems;
  if (!view.task_error.empty()) {
    problems.push_back(make_problem("unreadable task", "task", view.task_error));
  }
  if (!view.score_error.empty()) {
    problems.push_back(make_problem("score withheld", "", view.score_error));
  }
  std::map<std::tuple<std::string, std::string_view, std::string_view, std::string_view>, size_t>
      positions;
  for (const CaseView& item : view.cases) {
    const bool passed = item.status == CaseStatus::success;
    if (passed && item.timing_error.empty()) continue;
    if (item.status == CaseStatus::cascade && !view.compilation_error.empty()) continue;
    const std::string kind = passed ? "timing lost" : outcome_text(item);
    const std::string& message = passed ? item.timing_error : item.error;
    // A case with a worst element has something of its own to show.
    const auto [position, is_new] = positions.try_emplace(
        {kind, item.fault, item.worst.empty() ? std::string_view() : item.id, message},
        problems.size());
    if (is_new) problems.emplace_back(make_problem(kind, item.fault, message)).worst = item.worst;
    problems[position->second].cases.push_back(&item);
  }
  return problems;
}

std::vector<BuildError> build_errors(const ReportView& view) {
  std::vector<BuildError> errors;
  std::map<std::string_view, size_t> positions;
  for (const OperatorView& item : view.operators) {
    if (item.compilation_error.empty()) continue;
    const auto [position, is_new] = positions.try_emplace(item.compilation_error, errors.size());
    if (is_new) errors.push_back({.diagnostics = item.compilation_error});
    errors[position->second].operators.push_back(item.name);
  }
  return errors;
}

std::vector<Notice> notices_of(const ReportView& view) {
  std::vector<Notice> notices;
  if (!view.incomplete_reasons.empty()) {
    notices.push_back({true, fmt::format("The result is incomplete: {}. This is not the "
                                         "candidate's fault.",
                                         join(view.incomplete_reasons, "; "))});
  }
  for (const std::string& warning : view.warnings) notices.push_back({true, warning});
  add_case_notices(view, notices);
  add_hidden_notices(view, notices);
  if (!view.score_unavailable_reason.empty()) {
    notices.push_back({false, "There is no score: " + view.score_unavailable_reason + "."});
  }
  if (view.score && view.built && !view.anchor_note.empty())
    notices.push_back({false, view.anchor_note});
  if (view.public_seed) {
    notices.push_back({false, fmt::format("Inputs came from the public seed {}, so a submission "
                                          "could know them.",
                                          *view.public_seed)});
  }
  return notices;
}

std::vector<std::string> remarks_of(const CaseView& view) {
  std::vector<std::string> remarks;
  if (!view.timing_error.empty()) remarks.emplace_back("timing lost");
  for (const std::string& flag : view.flags) remarks.push_back(as_words(flag));
  if (!view.repeated_inputs.empty()) {
    remarks.push_back("same in every call: " + join(view.repeated_inputs));
  }
  remarks.insert(remarks.end(), view.warnings.begin(), view.warnings.end());
  return remarks;
}

std::string outcome_text(const CaseView& view) {
  if (view.status == CaseStatus::success) return "passed";
  if (view.status == CaseStatus::cascade) return "not run";
  if (view.status == CaseStatus::skipped) return "lost";
  if (view.failure_type == "precision_mismatch") return "wrong values";
  if (view.failure_type == "compile_runtime_error") return "error";
  if (view.failure_type == "timeout") return "timeout";
  if (view.failure_type == "oom_killed") return "out of memory";
  if (view.failure_type == "subprocess_failure") return "crash";
  return "failed";
}

std::string signature_text(const CaseView& view) {
  return view.attrs.empty() ? view.inputs : view.inputs + "; " + view.attrs;
}

std::string level_text(int64_t level) {
  return level == 0 ? "No level" : fmt::format("Level {}", level);
}

std::string passed_text(const Totals& totals) {
  return fmt::format("{}/{}", totals.passed(), totals.cases);
}

std::string passed_text(const OperatorView& view) {
  if (view.hidden.cases == 0) return passed_text(view.totals);
  return fmt::format("{} public and {} hidden", passed_text(view.totals), passed_text(view.hidden));
}

std::string score_text(const ReportView& view, const Totals& totals) {
  if (!view.score) return std::string(no_figure);
  return fmt::format("{:.1f} of {:.0f}", totals.score.total, totals.out_of(view.full_marks.total));
}

std::vector<std::string> headline_of(const ReportView& view) {
  std::vector<std::string> lines;
  if (view.score) {
    lines.push_back(fmt::format("Score {} for {}", score_text(view, view.totals),
                                counted(view.totals.operators, "operator")));
    if (view.suite_max_score) {
      lines.back() += fmt::format(", and of {:.0f} for the whole suite", *view.suite_max_score);
    }
  }
  if (view.has_hidden) lines.push_back(hidden_headline(view));
  lines.push_back(verdict_text(view));
  if (const auto ratio = view.totals.geomean_speedup()) {
    lines.push_back("Geometric mean speed-up " + speedup_text(ratio));
  }
  return lines;
}

std::vector<Dimension> dimensions_of(const ReportView& view) {
  std::vector<Dimension> dimensions{{"Compilation", &OperatorScore::compilation},
                                    {"Function", &OperatorScore::function},
                                    {"Performance", &OperatorScore::performance}};
  std::erase_if(dimensions, [&](const Dimension& dimension) {
    return !view.score || view.full_marks.*dimension.points <= 0;
  });
  return dimensions;
}

}  // namespace kb
