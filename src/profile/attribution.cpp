#include "profile/attribution.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace kb {
namespace {

// The card's clock and the judge's are different ones.
constexpr double clock_tolerance = 1.05;
constexpr double clock_slack_us = 50;

double end_of(const DeviceTask& task) {
  return static_cast<double>(task.start_ns) + static_cast<double>(task.duration_ns);
}

bool is_in_call(const DeviceTask& task) { return task.step && *task.step % 2 == 1; }

struct Steps {
  std::vector<Timeline> calls;
  /// The kernels between each call and the next.
  std::vector<Timeline> strays;
};

/// `timeline` is in order of time.
Steps sort_into_steps(const Timeline& timeline, size_t calls) {
  std::map<int64_t, size_t> call_by_start;
  std::vector<std::optional<int64_t>> last_starts(calls);
  for (const DeviceTask& task : timeline) {
    if (task.step && (*task.step < 0 || *task.step > static_cast<int64_t>(2 * calls))) {
      throw BadProfile("it has more steps than calls were made");
    }
    if (!is_in_call(task)) continue;
    const auto call = static_cast<size_t>(*task.step / 2);
    if (!last_starts[call]) call_by_start[task.start_ns] = call;
    last_starts[call] = task.start_ns;
  }

  Steps steps{std::vector<Timeline>(calls), std::vector<Timeline>(calls)};
  for (const DeviceTask& task : timeline) {
    if (is_in_call(task)) {
      steps.calls[static_cast<size_t>(*task.step / 2)].push_back(task);
      continue;
    }
    const auto later = call_by_start.upper_bound(task.start_ns);
    if (later == call_by_start.begin()) continue;
    const size_t call = std::prev(later)->second;
    if (task.start_ns < last_starts[call]) {
      steps.calls[call].push_back(task);
    } else if (task.kind == DeviceTask::Kind::kernel) {
      steps.strays[call].push_back(task);
    }
  }
  return steps;
}

bool is_framed_like(const Timeline& step, const Timeline& empty) {
  const auto same = [](const DeviceTask& one, const DeviceTask& other) {
    return one.kind == other.kind && one.name == other.name;
  };
  return step.size() >= empty.size() && same(step.back(), empty.back()) &&
         std::equal(empty.begin(), empty.end() - 1, step.begin(), same);
}

double span_us(const Timeline& tasks) {
  if (tasks.empty()) return 0;
  const double end = end_of(*std::ranges::max_element(tasks, {}, end_of));
  return (end - static_cast<double>(tasks.front().start_ns)) / 1e3;
}

CallWork work_of(const Timeline& step, const Timeline& strays, const Timeline& empty,
                 double wall_us) {
  if (!is_framed_like(step, empty)) return {.problem = "a marker is missing or out of place"};
  CallWork work{{step.begin() + std::ssize(empty) - 1, step.end() - 1}};
  if (const double span = span_us(work.tasks); span > clock_tolerance * wall_us + clock_slack_us) {
    return {.problem = fmt::format("it shows {:.0f} us of work in a call that took {:.0f} us", span,
                                   wall_us)};
  }
  work.within = work.tasks.size();
  work.tasks.insert(work.tasks.end(), strays.begin(), strays.end());
  return work;
}

}  // namespace

std::vector<CallWork> attribute(Timeline timeline, const std::vector<double>& walls_us) {
  std::ranges::stable_sort(timeline, {}, &DeviceTask::start_ns);
  const int64_t origin = timeline.empty() ? 0 : timeline.front().start_ns;
  for (DeviceTask& task : timeline) {
    if (origin < 0 || task.duration_ns < 0) throw BadProfile("it has a negative time");
    // Nanoseconds since 1970 have too many digits for a double.
    task.start_ns -= origin;
  }
  const Steps steps = sort_into_steps(timeline, walls_us.size());
  if (steps.calls.empty() || steps.calls.front().size() < 2) {
    throw BadProfile("the markers of its first step are missing");
  }
  std::vector<CallWork> calls;
  calls.reserve(walls_us.size());
  for (size_t i = 0; i < walls_us.size(); ++i) {
    calls.push_back(work_of(steps.calls[i], steps.strays[i], steps.calls.front(), walls_us[i]));
  }
  return calls;
}

}  // namespace kb
