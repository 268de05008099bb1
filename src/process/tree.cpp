#include "process/tree.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <thread>

#include "process/procfs.hpp"

namespace kb {
namespace {

/// Threads are not counted as processes, since libraries start several for each core. This many
/// would use up a quarter of the process ids of a default kernel.
constexpr size_t most_threads = 8192;

/// Anonymous and shared pages, resident or swapped. Pages of files can be dropped, and are free.
size_t memory_in_status(std::string_view status) {
  return 1024 * (proc_field(status, "RssAnon:") + proc_field(status, "RssShmem:") +
                 proc_field(status, "VmSwap:"));
}

/// Counts a page that several processes share once. Slow, as it walks the page tables.
size_t proportional_memory(pid_t pid) {
  const std::string rollup = read_proc(pid, "smaps_rollup");
  if (rollup.empty()) return memory_in_status(read_proc(pid, "status"));
  return 1024 * (proc_field(rollup, "Pss:") - proc_field(rollup, "Pss_File:") +
                 proc_field(rollup, "SwapPss:"));
}

}  // namespace

void ProcessTree::signal_strays(const std::vector<pid_t>& processes, int signal) const {
  for (const pid_t pid : processes) {
    if (getpgid(pid) != root_) kill(pid, signal);
  }
}

std::optional<Clock::time_point> ProcessTree::stop_descendants(
    const std::function<bool()>& give_up) {
  using namespace std::chrono_literals;
  // Before the clock is read, or a descendant could finish some work and vanish ahead of the walk.
  kill(-root_, SIGSTOP);
  Clock::time_point time = Clock::now();
  Clock::time_point last_nudge = time;
  std::vector<pid_t> found = descendants_of(root_);
  while (!found.empty()) {
    signal_strays(found, SIGSTOP);
    const bool at_rest = std::ranges::all_of(found, is_at_rest);
    if (at_rest) note_stopped(found);
    time = Clock::now();
    // A walk is complete only if nobody forked or died during it.
    const std::vector<pid_t> before = std::exchange(found, descendants_of(root_));
    if (at_rest && found == before) break;
    if (give_up()) return std::nullopt;
    if (time - last_nudge > 20ms) {
      // A parent in vfork() cannot stop until its child, which we stopped, has gone on to exec.
      for (const pid_t pid : found) kill(pid, SIGCONT);
      std::this_thread::sleep_for(1ms);
      last_nudge = time;
    }
    std::this_thread::yield();
    kill(-root_, SIGSTOP);
  }
  if (found.empty()) stopped_.clear();
  return time;
}

void ProcessTree::note_stopped(const std::vector<pid_t>& processes) {
  stopped_.clear();
  for (const pid_t pid : processes) {
    // A thread shows as stopped just before it leaves the CPU. Reading this waits until it has.
    for (const pid_t thread : threads_of(pid)) {
      read_proc(pid, fmt::format("task/{}/syscall", thread));
    }
    stopped_[pid] = cpu_time_of(pid);
  }
}

bool ProcessTree::descendants_stayed_stopped() const {
  return std::ranges::all_of(stopped_, [](const auto& entry) {
    return is_at_rest(entry.first) && cpu_time_of(entry.first) == entry.second;
  });
}

void ProcessTree::resume() {
  for (const auto& [pid, cpu_time] : stopped_) signal_strays({pid}, SIGCONT);
  stopped_.clear();
  kill(-root_, SIGCONT);
}

void ProcessTree::kill_all() const { kill(-root_, SIGKILL); }

std::optional<Ending::Cause> ProcessTree::exceeded(const Limits& limits) const {
  if (limits.processes == 0 && limits.memory_bytes == 0) return std::nullopt;
  const size_t most_processes = limits.processes == 0 ? SIZE_MAX : limits.processes;
  std::vector<pid_t> processes = descendants_of(root_, most_processes);
  processes.push_back(root_);
  if (processes.size() > most_processes) return Ending::Cause::too_many_processes;

  size_t threads = 0;
  size_t memory = 0;
  for (pid_t& pid : processes) {
    const std::vector<pid_t> ids = threads_of(pid);
    threads += ids.size();
    // The first thread may have exited, and then shows no memory.
    if (!ids.empty()) pid = ids.back();
    memory += memory_in_status(read_proc(pid, "status"));
  }
  if (limits.processes != 0 && threads > std::max(most_threads, limits.processes)) {
    return Ending::Cause::too_many_processes;
  }
  if (limits.memory_bytes == 0 || memory <= limits.memory_bytes) return std::nullopt;
  if (processes.size() > 1) {
    memory = 0;
    for (const pid_t pid : processes) memory += proportional_memory(pid);
  }
  if (memory > limits.memory_bytes) return Ending::Cause::out_of_memory;
  return std::nullopt;
}

}  // namespace kb
