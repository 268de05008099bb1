#include <sched.h>
#include <sys/mman.h>

#include <algorithm>
#include <barrier>
#include <chrono>
#include <cstdlib>
#include <limits>
#include <memory>
#include <numeric>
#include <thread>

#include "device/cpu.hpp"
#include "device/host.hpp"
#include "device/probes.hpp"

namespace kb {
namespace {

using Clock = std::chrono::steady_clock;

constexpr auto measuring_time = std::chrono::milliseconds(800);
// A trial is far shorter than a time slice, so that some escape the other processes.
constexpr size_t trial_bytes = 16 << 20;
constexpr size_t trial_steps = 50'000;
constexpr size_t huge_page_bytes = 2 << 20;
// A kernel may meet a higher clock, or suit the prefetchers better, than any trial did.
constexpr double probe_headroom = 1.1;
// A library's matrix product stays below the peak of the units that it runs on.
constexpr double library_headroom = 1.25;

/// Something for all cores to do at once. `run` returns the amount that it did.
struct Trial {
  std::function<void(std::span<float>)> warm_up;
  std::function<double(std::span<float>)> run;
  /// Raised to the best sum of the cores' rates.
  double* best;
  /// If not 0, the first core runs alone, and counts so many times.
  double lone_core_weight = 0;
};

void pin_to(int cpu) {
  cpu_set_t only;
  CPU_ZERO(&only);
  CPU_SET(cpu, &only);
  // Where this is forbidden, the scheduler spreads the threads.
  sched_setaffinity(0, sizeof only, &only);
}

/// Takes the trials in turn, so that a busy moment cannot spoil all the runs of one. The threads
/// are not parallel_for's, since each must stay with its own caches.
void run_trials(const std::vector<Trial>& trials, const std::vector<int>& cpus, size_t core_bytes) {
  core_bytes += huge_page_bytes - core_bytes % huge_page_bytes;
  const std::unique_ptr<void, void (*)(void*)> memory(
      std::aligned_alloc(huge_page_bytes, core_bytes * cpus.size()), std::free);
  if (!memory) throw std::bad_alloc();
  madvise(memory.get(), core_bytes * cpus.size(), MADV_HUGEPAGE);

  std::vector<double> rates(cpus.size());
  size_t done = 0;
  bool finished = false;
  const auto deadline = Clock::now() + measuring_time;
  std::barrier start(std::ssize(cpus));
  std::barrier end(std::ssize(cpus), [&]() noexcept {
    double& best = *trials[done++ % trials.size()].best;
    best = std::max(best, std::reduce(rates.begin(), rates.end()));
    finished = done >= 5 * trials.size() && Clock::now() > deadline;
  });
  const auto work = [&](size_t core) {
    pin_to(cpus[core]);
    const size_t count = core_bytes / sizeof(float);
    const std::span buffer(static_cast<float*>(memory.get()) + core * count, count);
    move_data(Traffic::write, buffer, 1);
    while (!finished) {
      const Trial& trial = trials[done % trials.size()];
      trial.warm_up(buffer);
      start.arrive_and_wait();
      const auto begin = Clock::now();
      const double weight = trial.lone_core_weight == 0 ? 1
                            : core == 0                 ? trial.lone_core_weight
                                                        : 0;
      const double amount = weight == 0 ? 0 : weight * trial.run(buffer);
      const std::chrono::duration<double> took = Clock::now() - begin;
      rates[core] = amount == 0 ? 0 : amount / took.count();
      end.arrive_and_wait();
    }
  };
  std::vector<std::jthread> threads;
  threads.reserve(cpus.size());
  for (size_t core = 0; core < cpus.size(); ++core) threads.emplace_back(work, core);
}

void add_traffic_trials(std::vector<Trial>& trials, size_t core_bytes, MemoryLevel& level) {
  const size_t bytes = std::max<size_t>(core_bytes / probe_block_bytes, 1) * probe_block_bytes;
  const size_t count = bytes / sizeof(float);
  const bool cache = level.capacity_bytes < std::numeric_limits<double>::infinity();
  const size_t passes = cache ? std::max<size_t>(trial_bytes / bytes, 1) : 1;
  for (const Traffic pattern : traffic_patterns) {
    const bool bypasses_caches = pattern == Traffic::stream || pattern == Traffic::stream_copy ||
                                 pattern == Traffic::stream_sum;
    if (cache && bypasses_caches) continue;
    trials.push_back(
        {[=](std::span<float> buffer) { move_data(pattern, buffer.first(count), cache ? 2 : 0); },
         [=](std::span<float> buffer) { return move_data(pattern, buffer.first(count), passes); },
         &level.bytes_per_second});
  }
}

/// A hypervisor may put two cores on one die, where they share a path to memory, and seconds later
/// on two. The bound must hold for the better place, and be the same whichever the trials met.
void add_lone_core_trials(std::vector<Trial>& trials, size_t core_bytes, MemoryLevel& memory) {
  const size_t first = trials.size();
  add_traffic_trials(trials, core_bytes, memory);
  for (Trial& trial : std::span(trials).subspan(first)) trial.lone_core_weight = 2;
}

std::map<DType, double> cpu_matrix_rates(double multiply_add_rate, const Json& library_rates) {
  const auto library = [&](const char* dtype) {
    return library_headroom * library_rates.value(dtype, 0.0);
  };
  // Dot-product instructions fit two 16-bit or four 8-bit products into a float32 lane.
  const double half = std::max(
      {2 * multiply_add_rate, library("float16"), library("bfloat16"), library("float32")});
  // Three 16-bit products make one that is accurate enough for float32.
  const double single = std::max({multiply_add_rate, library("float32"), half / 3});
  return {{DType::float64, std::max(single / 2, library("float64"))},
          {DType::float32, single},
          {DType::float16, half},
          {DType::bfloat16, half},
          {DType::int8, std::max(2 * half, library("int8"))}};
}

}  // namespace

Peaks measure_cpu_peaks(const Json& matmul_rates) {
  const std::vector<int> cpus = usable_cpus();
  std::vector<size_t> capacities = cache_capacities("/", cpus);
  // Where the firmware hides the caches, generous ones keep the bound low.
  if (capacities.empty()) capacities = {cpus.size() << 16, cpus.size() << 20, 64 << 20};

  Peaks peaks;
  peaks.memory.resize(capacities.size() + 1, {std::numeric_limits<double>::infinity()});
  double multiply_add_rate = 0;
  const auto compute = [](std::span<float>) { return multiply_add(trial_steps); };
  std::vector<Trial> trials = {{compute, compute, &multiply_add_rate}};
  size_t cached = 0;
  for (size_t level = 0; level < capacities.size(); ++level) {
    peaks.memory[level].capacity_bytes = static_cast<double>(capacities[level]);
    // Just beyond the smaller levels: a virtual machine shares the last one with its neighbours.
    const size_t bytes =
        cached == 0 ? capacities[level] / 2 : cached + std::min(2 * cached, capacities[level] / 2);
    add_traffic_trials(trials, bytes / cpus.size(), peaks.memory[level]);
    cached += capacities[level];
  }
  const size_t beyond = std::max(cached, std::min(4 * cached, available_memory() / 2));
  add_traffic_trials(trials, beyond / cpus.size(), peaks.memory.back());
  // The trials of more cores have too little data for one of them to leave the last cache.
  if (cpus.size() > 1 && beyond / cpus.size() >= cached && is_virtual_machine("/")) {
    add_lone_core_trials(trials, beyond / cpus.size(), peaks.memory.back());
  }
  run_trials(trials, cpus, beyond / cpus.size());

  double slower = 0;
  for (auto level = peaks.memory.rbegin(); level != peaks.memory.rend(); ++level) {
    slower = level->bytes_per_second = std::max(slower, probe_headroom * level->bytes_per_second);
  }
  multiply_add_rate *= probe_headroom;
  peaks.matrix_rates = cpu_matrix_rates(multiply_add_rate, matmul_rates);
  // Additions and comparisons have pipes of their own beside the multipliers.
  peaks.vector_rate = 2 * multiply_add_rate;
  return peaks;
}

}  // namespace kb
