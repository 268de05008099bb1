#include "board/time_change.hpp"

#include <algorithm>
#include <cmath>

#include "scoring/statistics.hpp"

namespace kb {
namespace {

/// For each family of tests: the cases, the operators and the run.
constexpr double false_alarm_rate = 0.01;
/// The usual drift counts as this many cases, and so decides while there are few.
constexpr double usual_drift_weight = 4;
/// A case that has really changed must not pass for much drift, and hide the others.
constexpr double largest_disagreement = 0.4;
/// Cases lie closer to their own median than to the true change, and a few miss the rare bursts.
constexpr double disagreement_allowance = 1.25;

double offset_of(const TimePair& pair) {
  return std::max(pair.before.offset_us, pair.after.offset_us);
}

/// On this scale, short and long cases drift alike.
double shifted_log_ratio(const TimePair& pair) {
  return std::log(pair.after.us + offset_of(pair)) - std::log(pair.before.us + offset_of(pair));
}

double sampling_variance(const TimePair& pair) {
  return std::pow(pair.before.error_us / (pair.before.us + offset_of(pair)), 2) +
         std::pow(pair.after.error_us / (pair.after.us + offset_of(pair)), 2);
}

}  // namespace

ChangeMeter::ChangeMeter(const std::vector<std::vector<TimePair>>& operators, double drift)
    : drift_(drift) {
  double sum = usual_drift_weight * case_drift_factor * drift;
  double weight = usual_drift_weight;
  for (const std::vector<TimePair>& pairs : operators) {
    if (pairs.empty()) continue;
    std::vector<double> changes(pairs.size());
    std::ranges::transform(pairs, changes.begin(), shifted_log_ratio);
    const double common = median(changes);
    for (const double change : changes) {
      sum += disagreement_allowance * std::min(std::abs(change - common), largest_disagreement);
    }
    weight += static_cast<double>(changes.size() - 1);
  }
  case_drift_ = sum / weight;
}

TimeChange ChangeMeter::measure(std::span<const TimePair> pairs, size_t tests) const {
  const auto count = static_cast<double>(pairs.size());
  const double rarity = std::log(static_cast<double>(tests) / false_alarm_rate);
  double variance = 2 * drift_ * drift_;
  for (const TimePair& pair : pairs) variance += sampling_variance(pair) / (count * count);
  // A case's drift has exponential tails. The mean of many is near normal, while in the mean of a
  // few, one burst is the greater danger.
  const double squared_case_margin = std::max(4 * rarity * case_drift_ * case_drift_ / count,
                                              std::pow(rarity * case_drift_ / count, 2));
  const double factor = std::exp(std::sqrt(2 * rarity * variance + squared_case_margin));

  double ratio = 0;
  double low = 0;
  double high = 0;
  double weights = 0;
  for (const TimePair& pair : pairs) {
    const double offset = offset_of(pair);
    const double bias = std::max(pair.before.bias_us, pair.after.bias_us);
    const auto slowest = [&](const Measurement& time) {
      return time.us + (time.us + offset) * (factor - 1) + bias;
    };
    // The ratio of two times that are mostly the clock's noise would drown the others.
    const double longer = std::max(pair.before.us, pair.after.us);
    const double weight = longer / (longer + offset);
    ratio += weight * std::log(pair.after.us / pair.before.us);
    low += weight * std::log(pair.after.us / slowest(pair.before));
    high += weight * std::log(slowest(pair.after) / pair.before.us);
    weights += weight;
  }
  return {std::exp(ratio / weights), std::exp(low / weights), std::exp(high / weights)};
}

}  // namespace kb
