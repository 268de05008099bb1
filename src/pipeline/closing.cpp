#include "pipeline/closing.hpp"

#include <algorithm>

#include "judge/plan.hpp"
#include "judge/versions.hpp"
#include "report/report.hpp"

namespace kb {
namespace {

/// Left out, such a task would raise the report's pass rate.
OperatorRecord record_without_submission(const SelectedTask& task, bool was_tried) {
  if (was_tried) {
    return blame_build({.tasks = {task}}, {.operators = {task.spec.id}}, {},
                       {.failure = "no round gave a submission that builds"})
        .front();
  }
  OperatorRecord record = blank_record(task);
  for (CaseRecord& item : record.cases) {
    item.finished = std::chrono::system_clock::now();
    item.failure = Failure{.message = "the run has no round of this task"};
  }
  return record;
}

bool has_any_round(const Campaign& campaign, const Assignment& assignment) {
  for (int sample = 0; sample < campaign.plan.samples; ++sample) {
    if (stored_result(campaign.directory.round(assignment.name, sample, 0))) return true;
  }
  return false;
}

void add_to_closing(RunRecord& whole, const RunRecord& part) {
  whole.built |= part.built;
  whole.wall_seconds += part.wall_seconds;
  for (const std::string& warning : part.warnings) {
    if (std::ranges::count(whole.warnings, warning) == 0) whole.warnings.push_back(warning);
  }
  for (const Phase& phase : part.phases) {
    auto same = std::ranges::find(whole.phases, phase.name, &Phase::name);
    if (same == whole.phases.end()) same = whole.phases.insert(same, {phase.name});
    same->seconds += phase.seconds;
  }
}

}  // namespace

void collect_best(const RunDirectory& directory, const RunPlan& plan) {
  for (const TaskHistory& task : read_histories(directory, plan)) {
    if (!task.best) continue;
    write_file_set(directory.best(task.name), read_file_set(task.best->directory / "submission"));
  }
}

void write_closing_report(const Campaign& campaign, const Selection& selection) {
  std::optional<RunRecord> whole;
  std::vector<OperatorRecord> operators;
  for (const Assignment& assignment : campaign.assignments) {
    const fs::path best = campaign.directory.best(assignment.name);
    if (!fs::exists(best)) {
      operators.push_back(
          record_without_submission(assignment.task, has_any_round(campaign, assignment)));
      continue;
    }
    campaign.log(assignment.name + ": evaluating the best submission once more");
    RunRecord part = campaign.judge.evaluate_one(assignment, best);
    operators.push_back(part.operators.at(0));
    if (whole) {
      add_to_closing(*whole, part);
    } else {
      whole = std::move(part);
    }
  }
  if (!whole) return;
  const Settings& settings = campaign.config.settings;
  whole->operators = std::move(operators);
  whole->submission = campaign.directory.path() / "best";
  whole->tasks_version = tasks_version(selection, settings);
  write_reports(campaign.judge.report_of(*whole, campaign.directory.path().filename()),
                campaign.directory.report_stem(), default_description(settings.installation));
}

}  // namespace kb
