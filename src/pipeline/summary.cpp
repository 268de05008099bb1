#include "pipeline/summary.hpp"

#include <algorithm>

#include "pipeline/metrics.hpp"
#include "report/report.hpp"

namespace kb {
namespace {

/// The best of many timings is partly luck, so the closing report's own measurement counts if
/// there is one.
Json gain_of(const TaskHistory& task, const RunDirectory& directory, const Json& closing) {
  if (!task.start || !task.best) return {};
  const Json before = read_report(directory.start(task.name) / "report.json");
  const Json after = task.best->sample && !closing.is_null()
                         ? closing
                         : read_report(task.best->directory / "report.json");
  Json gain{{"score", nullptr}};
  for (const Json& result : after.at("operators")) {
    if (task.start->score && result.at("rel_path") == before.at("operators").at(0).at("rel_path")) {
      gain["score"] = result.at("score").get<double>() - *task.start->score;
    }
  }
  gain.update(speed_gain(before, after));
  return gain;
}

Json task_summary(const TaskHistory& task, const RunPlan& plan, const RunDirectory& directory,
                  const Json& closing) {
  Json samples = Json::array();
  for (const SampleHistory& sample : task.samples) {
    Json rounds = Json::array();
    for (const RoundResult& result : sample.rounds) rounds.push_back(to_json(result));
    samples.push_back({{"finished", plan.is_finished(sample.rounds)},
                       {"passed", std::ranges::any_of(sample.rounds, &RoundResult::passes)},
                       {"stalled", sample.stall.empty() ? Json() : Json(sample.stall)},
                       {"rounds", std::move(rounds)}});
  }
  Json best;
  if (task.best) {
    best = {{"sample", or_null(task.best->sample)},
            {"round", or_null(task.best->round)},
            {"directory", task.best->directory.lexically_relative(directory.path()).string()},
            {"text", describe(task.best->result)}};
    best.update(to_json(task.best->result));
  }
  return {{"task", task.name},
          {"best", std::move(best)},
          {"start", task.start ? to_json(*task.start) : Json()},
          {"gain", gain_of(task, directory, closing)},
          {"usage", to_json(task.usage)},
          {"samples", std::move(samples)}};
}

}  // namespace

Json summarise_run(const RunDirectory& directory) {
  const Json manifest = directory.read_manifest();
  const RunPlan plan = plan_in(manifest);
  const bool running = directory.is_in_use();
  const std::vector<TaskHistory> histories = read_histories(directory, plan);
  const bool has_report = fs::exists(directory.report_file());
  const Json closing = has_report ? read_report(directory.report_file()) : Json();

  Json tasks = Json::array();
  TokenUsage usage;
  bool finished = true;
  bool incomplete = has_report && result_of_report(closing).is_incomplete;
  for (const TaskHistory& task : histories) {
    tasks.push_back(task_summary(task, plan, directory, closing));
    usage += task.usage;
    finished &= has_report || !task.best;
    for (const SampleHistory& sample : task.samples) {
      finished &= plan.is_finished(sample.rounds);
      incomplete |= std::ranges::any_of(sample.rounds, &RoundResult::is_incomplete);
    }
  }
  const Json& fixed = member_or_null(manifest, "fixed");
  return {{"format_version", pipeline_format_version},
          {"state", running    ? "running"
                    : finished ? "finished"
                               : "stopped"},
          {"incomplete", incomplete},
          {"target", member_or_null(fixed, "target")},
          {"model", member_or_null(fixed, "model")},
          {"samples", plan.samples},
          {"feedback_rounds", plan.feedback_rounds},
          {"report", has_report
                         ? Json{{"file", "report.json"},
                                {"score", closing.at("overall_score")},
                                {"failed_cases", result_of_report(closing).failed_cases +
                                                     result_of_report(closing).failed_hidden_cases}}
                         : Json()},
          {"usage", to_json(usage)},
          {"rounds", figures_by_round(histories, plan)},
          {"tasks", std::move(tasks)}};
}

int pipeline_exit_status(const Json& summary) {
  if (summary.at("state") != "finished" || summary.at("incomplete") == true) return 3;
  return member_or_null(summary.at("report"), "failed_cases") == 0 ? 0 : 1;
}

}  // namespace kb
