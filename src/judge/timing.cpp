#include "judge/timing.hpp"

#include <algorithm>

#include "scoring/statistics.hpp"

namespace kb {
namespace {

constexpr double slowest_checked_ratio = 1.25;

// For all the rounds of a case together, with the drawing and checking that they take.
constexpr double sampling_seconds = 0.1;

// A call that was quicker than the overhead has still taken some time.
constexpr double resolution_us = 1;

// The overhead of a longer call is larger still, but no longer a share that matters.
constexpr double longest_control_us = 1000;

// A worker's first calls after other work take longer, like the candidate's own.
constexpr int warmup_controls = 3;

// The median of so many is steady, and later samples need only follow a drift.
constexpr size_t first_controls = 10;
constexpr size_t samples_per_later_control = 4;

double net_of(double wall_us, const Samples& samples) {
  return std::max(wall_us - samples.overhead_us, resolution_us);
}

/// The overhead's error is part of the time's, so it must have settled by the same measure.
bool is_steady(const Samples& samples) {
  const std::vector<double> net = samples.net();
  std::vector<double> shifted = samples.controls;
  const double shift = median(net) - samples.overhead_us;
  for (double& control : shifted) control += shift;
  return has_settled(net) && (shifted.empty() || has_settled(shifted));
}

}  // namespace

std::vector<double> Samples::net() const {
  std::vector<double> times = all;
  for (double& time : times) time = net_of(time, *this);
  return times;
}

void add_control(Samples& samples, Worker& trusted) {
  const size_t count = samples.all.size();
  if (count > first_controls && count % samples_per_later_control != 0) return;
  const double call_us = std::min(net_of(samples.all.back(), samples), longest_control_us);
  for (int i = 0; samples.controls.empty() && i < warmup_controls; ++i)
    trusted.overhead_us(call_us);
  samples.controls.push_back(trusted.overhead_us(call_us));
  samples.overhead_us = estimate_overhead(samples);
}

double estimate_overhead(const Samples& samples) {
  // On a busy machine the controls may wait for a core although the calls did not, and too large an
  // overhead would make a kernel look faster than it is.
  const double limit = std::min(4 * std::ranges::min(samples.controls), 2 * median(samples.all));
  std::vector<double> undisturbed = samples.controls;
  std::erase_if(undisturbed, [&](double control) { return control > limit; });
  return undisturbed.empty() ? 0 : std::min(median(undisturbed), std::ranges::min(samples.all));
}

void sample_until_settled(Samples& samples, size_t floor,
                          const std::function<void(size_t)>& round) {
  const Stopwatch watch;
  round(floor);
  // Doubling the samples takes about as long again.
  while (!is_steady(samples) && 2 * watch.seconds() < sampling_seconds) {
    round(samples.all.size());
  }
}

bool checked_calls_were_slow(const Samples& samples) {
  return !samples.checked.empty() &&
         median(samples.checked) > slowest_checked_ratio * median(samples.all);
}

Measured summarise(const Samples& samples, std::optional<double> summed_us) {
  const std::vector<double> net = samples.net();
  Timing timing{
      .elapsed_us = median(net),
      .median_us = median(net),
      .spread_us = interquartile_range(net),
      .checked_us = samples.checked.empty() ? 0 : net_of(median(samples.checked), samples),
      .overhead_us = samples.overhead_us,
      .samples_us = net};
  if (is_noisy(net)) timing.flags.emplace_back("noisy");
  // Work that moves between kernel names from call to call is in none of their medians.
  if (summed_us && slowest_checked_ratio * *summed_us >= timing.median_us) {
    timing.elapsed_us = std::max(*summed_us, std::ranges::min(samples.all));
  }
  const bool slow = checked_calls_were_slow(samples);
  if (slow) {
    timing.elapsed_us = timing.checked_us;
    timing.flags.emplace_back("checked_call_reported");
  }
  return {std::move(timing), slow};
}

}  // namespace kb
