#include "pipeline/standings.hpp"

#include "base/error.hpp"
#include "report/field.hpp"

namespace kb {
namespace {

void offer_as_best(TaskHistory& task, BestRound offered) {
  if (offered.result.stage != RoundResult::Stage::judged) return;
  if (!task.best || offered.result.is_better_than(task.best->result))
    task.best = std::move(offered);
}

TaskHistory read_history(const RunDirectory& directory, const RunPlan& plan,
                         const std::string& name) {
  TaskHistory task{.name = name, .start = stored_result(directory.start(name))};
  if (task.start) offer_as_best(task, {*task.start, directory.start(name)});
  for (int sample = 0; sample < plan.samples; ++sample) {
    SampleHistory& history = task.samples.emplace_back();
    for (int round = 0; round <= plan.feedback_rounds; ++round) {
      const fs::path place = directory.round(name, sample, round);
      task.usage += stored_usage(place);
      const std::optional<RoundResult> result = stored_result(place);
      if (!result) break;
      history.rounds.push_back(*result);
      offer_as_best(task, {*result, place, sample, round});
    }
    try {
      history.stall = read_file(directory.stall_file(name, sample));
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): a live run removes it.
    }
  }
  return task;
}

}  // namespace

bool RunPlan::is_finished(const std::vector<RoundResult>& rounds) const {
  return std::cmp_greater(rounds.size(), feedback_rounds) ||
         (stops_when_correct && !rounds.empty() && rounds.back().passes_in_public());
}

Json to_json(const RunPlan& plan) {
  return {{"tasks", plan.tasks},
          {"samples", plan.samples},
          {"feedback_rounds", plan.feedback_rounds},
          {"stop_when_correct", plan.stops_when_correct}};
}

RunPlan plan_in(const Json& manifest) {
  const Field plan = Field(manifest)["plan"];
  const auto count = [&](const char* key) {
    constexpr int64_t most = 10'000;
    const int64_t value = plan[key].integer().value_or(-1);
    if (value < 0 || value > most) plan[key].reject("a count, in run.json");
    return static_cast<int>(value);
  };
  return {plan["tasks"].texts(), count("samples"), count("feedback_rounds"),
          plan["stop_when_correct"].scalar() == "true"};
}

std::vector<TaskHistory> read_histories(const RunDirectory& directory, const RunPlan& plan) {
  std::vector<TaskHistory> tasks;
  tasks.reserve(plan.tasks.size());
  for (const std::string& name : plan.tasks) tasks.push_back(read_history(directory, plan, name));
  return tasks;
}

void store_usage(const fs::path& round, const TokenUsage& usage) {
  write_durably(round / "usage.json", to_text(to_json(usage), 2) + "\n");
}

TokenUsage stored_usage(const fs::path& round) {
  const fs::path file = round / "usage.json";
  try {
    return fs::exists(file) ? usage_from_json(read_stored_json(file)) : TokenUsage();
  } catch (const Json::exception&) {
    throw InputError("{} is damaged", file.string());
  }
}

}  // namespace kb
