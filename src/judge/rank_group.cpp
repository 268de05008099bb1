#include "judge/rank_group.hpp"

#include <algorithm>
#include <thread>

#include "base/parallel.hpp"
#include "process/peers.hpp"

namespace kb {
namespace {

// HCCL gives a rank two minutes to connect, and may then take as long to set up.
constexpr double joining_seconds = 600;

constexpr size_t empty_group_calls = 16;

/// Ends the part of a rank that waits for one that has failed.
struct Disbanded {};

std::string on_rank(const std::string& subject, size_t rank) {
  return fmt::format("{} on rank {}", subject, rank);
}

}  // namespace

RankGroup::RankGroup(const RankSetup& setup, WorkerProcess::Role role, size_t size,
                     const Json& context)
    : cards_(setup.cards),
      blame_(role == WorkerProcess::Role::golden_rank ? Fault::task : Fault::candidate),
      blocks_violations_(setup.workbench.settings.bench.guard_mode == "block") {
  const PhaseClock::Scope phase(setup.workbench.clock, "starting workers");
  const auto peers = std::make_shared<Peers>();
  while (ranks_.size() < size) {
    ranks_.emplace_back(setup.workbench, role, setup.site, [&](Launch& launch) {
      launch.confinement.peers = peers;
      if (blame_ == Fault::candidate) launch.confinement.writable = {meeting_place_.path()};
      launch.limits.memory_bytes /= size;
      launch.is_abandoned = [this] { return is_disbanded_.load(); };
    });
  }
  try {
    on_each_rank([&](size_t rank) {
      if (!cards_.empty()) worker(rank).attach(*cards_[rank]);
      const std::string subject = on_rank("joining the process group", rank);
      const Json request{{"do", "join"},
                         {"rank", rank},
                         {"world_size", size},
                         {"directory", path_bytes(meeting_place_.path())},
                         {"threads", std::max<size_t>(core_count() / size, 1)},
                         {"context", context}};
      if (const auto error = error_in(worker(rank).ask(request, subject, joining_seconds))) {
        throw CaseError(Fault::harness, "{} raised {}", subject, *error);
      }
    });
  } catch (const CaseError& error) {
    // Neither the task's code nor the submission's has run yet.
    throw CaseError(Fault::harness, "{}", error.what());
  }
}

Json RankGroup::ask(const Json& request, const std::string& subject, double timeout_seconds,
                    Fault blame) {
  std::vector<Json> replies(size());
  on_each_rank([&](size_t rank) {
    replies[rank] = worker(rank).ask(request, on_rank(subject, rank), timeout_seconds);
    if (const auto error = error_in(replies[rank])) {
      throw CaseError(blame, "{} raised {}", on_rank(subject, rank), *error);
    }
  });
  return replies.front();
}

RankGroup::Result RankGroup::call(const Call& call, const std::vector<Arguments>& arguments,
                                  bool on_cards) {
  Result result{std::vector<Returned>(size())};
  std::vector<std::optional<double>> starts_us(size());
  const Stopwatch watch;
  on_each_rank([&](size_t rank) {
    Call own = call;
    own.subject = on_rank(call.subject, rank);
    own.card = on_cards && !cards_.empty() ? cards_[rank] : nullptr;
    // No rank may see its inputs before the clock runs, or work on after it has stopped.
    own.meet = [&] {
      meet();
      if (!starts_us[rank]) starts_us[rank] = watch.seconds() * 1e6;
    };
    const Returned& returned = result.returned[rank] = worker(rank).call(own, arguments[rank]);
    if (blocks_violations_ && !returned.violations.empty()) {
      throw CaseError(blame_, "{}", returned.violations.front());
    }
    if (returned.error) throw CaseError(blame_, "{} raised {}", own.subject, *returned.error);
  });
  const double first_start_us = std::ranges::min(starts_us).value();
  for (size_t rank = 0; rank < size(); ++rank) {
    const Returned& returned = result.returned[rank];
    result.wall_us = std::max(result.wall_us, *starts_us[rank] - first_start_us + returned.wall_us);
    result.busy_seconds = std::max(result.busy_seconds, returned.busy_seconds);
  }
  return result;
}

double RankGroup::least_overhead_us() {
  const auto [spin, arguments] = control_call(0);
  std::vector<double> walls(empty_group_calls);
  for (double& wall : walls) wall = call(spin, std::vector(size(), arguments)).wall_us;
  return std::ranges::min(walls);
}

void RankGroup::on_each_rank(const std::function<void(size_t)>& step) {
  // In the order that they happened.
  std::vector<std::pair<size_t, Failure>> failures;
  const auto take_part = [&](size_t rank) {
    try {
      step(rank);
    } catch (const Disbanded&) {  // NOLINT(bugprone-empty-catch): another rank has the cause.
    } catch (...) {
      Failure failure = current_failure();
      {
        const std::lock_guard lock(mutex_);
        failures.emplace_back(rank, std::move(failure));
      }
      disband();
    }
  };
  {
    std::vector<std::jthread> threads;
    try {
      while (threads.size() < size()) threads.emplace_back(take_part, threads.size());
    } catch (const std::system_error&) {
      disband();
      throw;
    }
  }
  if (failures.empty()) return;
  // The end of one rank makes the others raise, and one of them may be heard of first.
  const auto ended = std::ranges::find_if(failures, [&](const auto& entry) {
    Child& process = worker(entry.first).process();
    return process.pid() == 0 &&
           process.wait_for_end(Clock::now()).cause != Ending::Cause::interrupted;
  });
  throw CaseError((ended != failures.end() ? *ended : failures.front()).second);
}

void RankGroup::meet() {
  std::unique_lock lock(mutex_);
  const size_t complete = round_up(++arrivals_, size());
  if (arrivals_ == complete) met_.notify_all();
  met_.wait(lock, [&] { return arrivals_ >= complete || is_disbanded_; });
  if (is_disbanded_) throw Disbanded();
}

void RankGroup::disband() {
  const std::lock_guard lock(mutex_);
  is_disbanded_ = true;
  met_.notify_all();
}

}  // namespace kb
