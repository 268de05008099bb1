#include "pipeline/metrics.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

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
  std::map<std::string, Field> earlier;
  for (const Field& item : Field(before)["cases"].items())
    earlier.emplace(item["case_id"].text(), item);
  double log_sum = 0;
  double noise_sum = 0;
  double cases = 0;
  for (const Field& item : Field(after)["cases"].items()) {
    const auto twin = earlier.find(item["case_id"].text());
    if (twin == earlier.end()) continue;
    const std::optional<double> old_time = twin->second["elapsed_us"].positive();
    const std::optional<double> new_time = item["elapsed_us"].positive();
    if (!old_time || !new_time) continue;
    log_sum += std::log(*old_time / *new_time);
    // The cases of one run drift together, so their noise is averaged and does not cancel.
    noise_sum += std::hypot(twin->second["timing"]["spread_us"].number().value_or(0) / *old_time,
                            item["timing"]["spread_us"].number().value_or(0) / *new_time);
    ++cases;
  }
  if (cases == 0) return {{"speedup", nullptr}, {"within_noise", nullptr}};
  return {{"speedup", std::exp(log_sum / cases)}, {"within_noise", std::abs(log_sum) <= noise_sum}};
}

}  // namespace kb
