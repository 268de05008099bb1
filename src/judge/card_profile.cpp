#include "judge/card_profile.hpp"

#include <algorithm>

#include "scoring/statistics.hpp"

namespace kb {
namespace {

// They show our own tasks, and what the judge's clock reads for a call that does nothing.
constexpr size_t empty_card_calls = 3;

// The vendor's tools turn a profile into text while it is being ended.
constexpr double profiler_seconds = 900;

// Launching takes host time too, so only a large excess suggests that the work was done there.
constexpr double suspicious_wall_ratio = 4;
constexpr double launch_allowance_us = 1000;

// Parameters cross in some 20 us; this is the time of megabytes.
constexpr double longest_parameter_transfer_us = 250;

constexpr size_t most_kernels_named = 50;
constexpr size_t longest_kernel_name = 200;

double microseconds_of(const DeviceTask& task) {
  return static_cast<double>(task.duration_ns) / 1e3;
}

double total_us(const CallWork& call) {
  double total = 0;
  for (const DeviceTask& task : call.tasks) total += microseconds_of(task);
  return total;
}

/// As upstream sums a profile: by name within each call, then the median of each name over the
/// calls that have it.
std::vector<KernelTime> medians_by_name(const std::vector<CallWork>& calls, bool of_kernels) {
  std::map<std::string, std::vector<double>> times;
  for (const CallWork& call : calls) {
    std::map<std::string, double> sums;
    for (const DeviceTask& task : call.tasks) {
      if ((task.kind == DeviceTask::Kind::kernel) != of_kernels || task.duration_ns == 0) continue;
      sums[task.name] += microseconds_of(task);
    }
    for (const auto& [name, sum] : sums) times[name].push_back(sum);
  }
  std::vector<KernelTime> medians;
  medians.reserve(times.size());
  for (const auto& [name, samples] : times) {
    medians.push_back({name.substr(0, longest_kernel_name), median(samples)});
  }
  std::ranges::stable_sort(medians, std::greater{}, &KernelTime::microseconds);
  return medians;
}

double sum_of(const std::vector<KernelTime>& times) {
  double sum = 0;
  for (const KernelTime& time : times) sum += time.microseconds;
  return sum;
}

std::span<const DeviceTask> tasks_within(const CallWork& call) {
  return std::span(call.tasks).first(call.within);
}

void ask_profiler(Worker& worker, const Json& request, const std::string& subject) {
  if (const auto error = error_in(worker.ask(request, subject, profiler_seconds))) {
    throw BadProfile(fmt::format("{} raised {}", subject, *error));
  }
}

}  // namespace

CardProfile::CardProfile(Workbench& workbench, Worker& worker, const fs::path& scratch)
    : workbench_(workbench),
      directory_(scratch / fmt::format("profile-{}", worker.card_calls().size())),
      first_call_(worker.card_calls().size()) {
  const Settings& settings = workbench.settings;
  const PhaseClock::Scope phase(workbench.clock, "profiles");
  try {
    worker.attach(*workbench.card);
    {
      const std::scoped_lock turn(workbench.card->in_use);
      ask_profiler(worker,
                   {{"do", "start_profile"},
                    {"directory", path_bytes(directory_)},
                    {"level", settings.profiler_level},
                    {"boost", settings.boosts_frequency}},
                   "starting the profiler");
    }
    const Call nothing{.function = "nothing",
                       .subject = "an empty call",
                       .phase = "profiles",
                       .timeout_seconds = profiler_seconds,
                       .card = workbench.card};
    for (size_t i = 0; i < empty_card_calls; ++i) {
      if (const auto error = worker.call(nothing, {}).error) {
        throw BadProfile("an empty call raised " + *error);
      }
    }
  } catch (const CaseError& error) {
    throw BadProfile(error.what());
  }
}

void CardProfile::finish(Worker& worker, const fs::path& site) {
  const PhaseClock::Scope phase(workbench_.clock, "profiles");
  const std::vector<double>& walls = worker.card_calls();
  if (!worker.usable() || walls.size() < first_call_ + empty_card_calls) {
    throw BadProfile("its worker has ended");
  }
  walls_us_.assign(walls.begin() + static_cast<std::ptrdiff_t>(first_call_), walls.end());
  try {
    ask_profiler(worker, {{"do", "stop_profile"}}, "stopping the profiler");
    const Timeline timeline = workbench_.accelerator->read_profile(
        directory_, workbench_.settings.profile_strategy, site);
    std::error_code goes_with_the_worker;
    fs::remove_all(directory_, goes_with_the_worker);
    calls_ = attribute(timeline, walls_us_);
  } catch (const std::exception& error) {
    throw BadProfile(error.what());
  }
}

std::vector<CallWork> CardProfile::work_of(const std::vector<size_t>& calls) const {
  std::vector<CallWork> work;
  for (const size_t call : calls) {
    work.push_back(calls_.at(call - first_call_));
    if (!work.back().problem.empty()) throw BadProfile(work.back().problem);
  }
  return work;
}

Measured CardProfile::measure(const CardCalls& calls) const {
  const std::vector<CallWork> work = work_of(calls.all);
  Samples samples;
  std::vector<Timeline> timelines;
  for (const CallWork& call : work) {
    samples.all.push_back(total_us(call));
    timelines.push_back(call.tasks);
  }
  for (const CallWork& call : work_of(calls.checked)) samples.checked.push_back(total_us(call));

  std::vector<double> walls;
  walls.reserve(calls.all.size());
  for (const size_t call : calls.all) walls.push_back(walls_us_[call - first_call_]);
  const double empty_us = std::ranges::min(std::span(walls_us_).first(empty_card_calls));

  CardTiming parts{.wall_us = std::max(median(walls) - empty_us, 0.0),
                   .kernels = medians_by_name(work, true)};
  parts.kernel_us = sum_of(parts.kernels);
  parts.copy_us = sum_of(medians_by_name(work, false));
  parts.kernels.resize(std::min(parts.kernels.size(), most_kernels_named));
  parts.figures =
      workbench_.accelerator->strategy_figures(workbench_.settings.profile_strategy, timelines);

  Measured measured = summarise(samples, parts.kernel_us + parts.copy_us);
  Timing& timing = measured.timing;
  if (parts.wall_us > suspicious_wall_ratio * timing.elapsed_us + launch_allowance_us) {
    timing.flags.emplace_back("host_time_far_above_device_time");
  }
  timing.on_card = std::move(parts);
  return measured;
}

std::string computed_elsewhere(const std::vector<CallWork>& calls, bool may_be_idle) {
  const auto moves_data = [](const CallWork& call) {
    return std::ranges::any_of(tasks_within(call), [](const DeviceTask& task) {
      return task.kind == DeviceTask::Kind::transfer &&
             microseconds_of(task) > longest_parameter_transfer_us;
    });
  };
  // In every call, so that a hiccup of the host accuses nobody.
  if (std::ranges::all_of(calls, moves_data)) {
    return "SUB-BEH-004: every call moved data between the card and the host. Compute on the card, "
           "and transfer only parameters.";
  }
  const auto is_idle = [](const CallWork& call) {
    return std::ranges::all_of(tasks_within(call), [](const DeviceTask& task) {
      return task.kind == DeviceTask::Kind::transfer;
    });
  };
  if (may_be_idle || std::ranges::none_of(calls, is_idle)) return {};
  return "SUB-BEH-004: a call ran no kernel and no copy on the card, so its result was made "
         "elsewhere or earlier. Compute it in a kernel of your own, in every call.";
}

std::string borrowed_kernel(const std::vector<CallWork>& calls) {
  for (const CallWork& call : calls) {
    for (const DeviceTask& task : tasks_within(call)) {
      if (!task.is_vendors) continue;
      return fmt::format(
          "SUB-BEH-003: {:.200} is the kernel of a built-in operator. Do this step in a kernel of "
          "your own.",
          task.name);
    }
  }
  return {};
}

}  // namespace kb
