#include "report/hidden.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace kb {

RunRecord public_part(RunRecord run) {
  for (OperatorRecord& record : run.operators) {
    std::erase_if(record.cases, [](const CaseRecord& item) { return item.hidden; });
  }
  return run;
}

RunRecord hidden_part(RunRecord run) {
  for (OperatorRecord& record : run.operators) {
    std::erase_if(record.cases, [](const CaseRecord& item) { return !item.hidden; });
  }
  std::erase_if(run.operators,
                [&](const OperatorRecord& record) { return run.built && record.cases.empty(); });
  return run;
}

std::string hidden_headline(const ReportView& view) {
  return fmt::format("Hidden cases: {}{} passed",
                     view.score ? fmt::format("score {}, ", score_text(view, view.hidden)) : "",
                     passed_text(view.hidden));
}

void add_hidden_notices(const ReportView& view, std::vector<Notice>& notices) {
  if (view.hidden.cases == 0) return;
  std::vector<std::string> suspects;
  for (const OperatorView& item : view.operators) {
    if (item.totals.passed() == item.totals.cases && item.hidden.count(CaseStatus::failed) > 0) {
      suspects.push_back(item.name);
    }
  }
  if (!suspects.empty()) {
    notices.push_back({true, "Only hidden cases failed for " + join(suspects) + "."});
  }
  if (view.public_seed) {
    notices.push_back(
        {true, fmt::format("The hidden cases came from the public seed {}, so they are no secret.",
                           *view.public_seed)});
  }
  if (view.score && view.anchor_note.empty()) {
    notices.push_back({false,
                       "The hidden cases' anchors were measured and the public ones' were not, "
                       "which can by itself make their performance scores differ."});
  }
}

}  // namespace kb
