#include "service/outcome.hpp"

#include <algorithm>

#include "board/site.hpp"
#include "report/findings.hpp"

namespace kb {
namespace {

double share_of(const ReportView& view, const Totals& totals) {
  const double most = totals.out_of(view.full_marks.total);
  if (view.score && most > 0) return totals.score.total / most;
  return rate(totals.passed(), totals.cases);
}

std::optional<double> reward_from(const ReportView& view, size_t selected_operators) {
  if (verdict_of(view) == RunVerdict::incomplete) return std::nullopt;
  double share = share_of(view, view.totals);
  if (view.hidden.cases > 0) share = std::min(share, share_of(view, view.hidden));
  const size_t tried = view.totals.operators;
  // A time under the hardware bound scores without limit, which no policy should learn to seek.
  return std::clamp(share, 0.0, 1.0) * rate(tried, std::max(tried, selected_operators));
}

Json fault_in(const ReportView& view) {
  if (verdict_of(view) == RunVerdict::passed) return {};
  if (verdict_of(view) == RunVerdict::failed) return "candidate";
  const bool by_task = std::ranges::any_of(view.operators, [](const OperatorView& item) {
    return !item.task_error.empty() || std::ranges::count(item.cases, "task", &CaseView::fault) > 0;
  });
  return by_task ? "task" : "harness";
}

}  // namespace

JobEnding finished_with(const Json& report, size_t selected_operators, bool on_board) {
  const ReportView view = view_of(report);
  return {.state = "finished",
          .result = {{"reward", or_null(reward_from(view, selected_operators))},
                     {"fault", fault_in(view)},
                     {"message", verdict_text(view)},
                     {"score", or_null(view.score)},
                     {"passed_cases", view.totals.passed()},
                     {"total_cases", view.totals.cases}},
          .report = to_text(report),
          .summary = on_board ? to_text(summarize_run(report)) : ""};
}

JobEnding failed_by_candidate(std::string_view message) {
  return {"failed", {{"reward", 0.0}, {"fault", "candidate"}, {"message", message}}};
}

JobEnding failed_by_harness(std::string_view message) {
  return {"failed", {{"fault", "harness"}, {"message", message}}};
}

JobEnding ended_by_cancelling() { return {"cancelled", {{"message", "The job was cancelled"}}}; }

}  // namespace kb
