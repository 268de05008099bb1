#include "pipeline/metrics.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "board/time_change.hpp"
#include "report/field.hpp"
#include "scoring/statistics.hpp"

namespace kb {
namespace {

/// One task's samples as they stood after a round.
struct RoundTally {
  size_t samples = 0;
  size_t passed_so_far = 0;
  std::optional<double> score_sum;
  std::optional<RoundResult> best;
};

RoundTally tally_round(const TaskHistory& task, const RunPlan& plan, size_t round) {
  RoundTally tally{.best = task.start};
  for (const SampleHistory& sample : task.samples) {
    if (sample.rounds.size() <= round && !plan.is_finished(sample.rounds)) continue;
    const auto so_far = std::span(sample.rounds).first(std::min(round + 1, sample.rounds.size()));
    ++tally.samples;
    tally.passed_so_far += std::ranges::any_of(so_far, &RoundResult::passes) ? 1 : 0;
    if (so_far.back().score) tally.score_sum = tally.score_sum.value_or(0) + *so_far.back().score;
    for (const RoundResult& result : so_far) {
      if (!tally.best || result.is_better_than(*tally.best)) tally.best = result;
    }
  }
  return tally;
}

Json mean_pass_at_k(const std::vector<RoundTally>& tallies, size_t samples) {
  Json rates = Json::object();
  for (const size_t k : std::set<size_t>{1, 2, 5, 10, 20, 50, 100, samples}) {
    if (k > samples) break;
    double sum = 0;
    double tasks = 0;
    for (const RoundTally& tally : tallies) {
      if (tally.samples < k) continue;
      sum += pass_at_k(tally.samples, tally.passed_so_far, k);
      ++tasks;
    }
    rates[std::to_string(k)] = tasks > 0 ? Json(sum / tasks) : Json();
  }
  return rates;
}

}  // namespace

Json figures_by_round(const std::vector<TaskHistory>& tasks, const RunPlan& plan) {
  Json rounds = Json::array();
  for (int round = 0; round <= plan.feedback_rounds; ++round) {
    std::vector<RoundTally> tallies;
    size_t samples = 0;
    std::optional<double> mean_score;
    std::optional<double> best_score;
    for (const TaskHistory& task : tasks) {
      const RoundTally& tally =
          tallies.emplace_back(tally_round(task, plan, static_cast<size_t>(round)));
      samples += tally.samples;
      if (!tally.score_sum) continue;
      mean_score = mean_score.value_or(0) + *tally.score_sum / static_cast<double>(tally.samples);
      best_score = best_score.value_or(0) + tally.best->score.value_or(0);
    }
    rounds.push_back({{"round", round},
                      {"samples", samples},
                      {"mean_score", or_null(mean_score)},
                      {"best_score", or_null(best_score)},
                      {"pass_at_k", mean_pass_at_k(tallies, static_cast<size_t>(plan.samples))}});
  }
  return rounds;
}

Json speed_gain(const Json& before, const Json& after) {
  std::map<std::string, double> new_times;
  for (const Field& result : Field(after)["operators"].items()) {
    for (const Field& item : result["cases"].items()) {
      new_times[item["case_id"].text()] = item["elapsed_us"].number().value_or(0);
    }
  }
  const auto earlier = measurements_of(before);
  const auto later = measurements_of(after);
  const Field result = Field(before)["operators"].items().at(0);
  std::vector<TimePair> pairs;
  double log_sum = 0;
  for (const Field& item : result["cases"].items()) {
    const std::string id = item["case_id"].text();
    if (!earlier.contains(id) || !later.contains(id)) continue;
    pairs.push_back({earlier.at(id), later.at(id)});
    log_sum += std::log(item["elapsed_us"].number().value_or(0) / new_times.at(id));
  }
  if (pairs.empty()) return {{"speedup", nullptr}, {"within_noise", nullptr}};
  const TimeChange change = ChangeMeter({pairs}, usual_drift(after)).measure(pairs, 1);
  return {{"speedup", std::exp(log_sum / static_cast<double>(pairs.size()))},
          {"within_noise", change.low <= 1 && 1 <= change.high}};
}

}  // namespace kb
