#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>

#include "judge/ranks.hpp"
#include "judge/worker_process.hpp"

namespace kb {

/// One worker per rank, joined in a torch.distributed group. They all answer a request at once,
/// since each may wait for the others. When one fails, the rest are ended, and the method throws
/// the CaseError that tells most about the cause.
class RankGroup {
 public:
  struct Result {
    std::vector<Returned> returned;
    /// From the first rank's start to the last one's stop, with the overhead.
    double wall_us = 0;
    /// The longest that a rank was kept busy.
    double busy_seconds = 0;
  };

  /// `context` has those keys of the hooks' `ctx` that are plain values, in tagged form.
  RankGroup(const RankSetup& setup, WorkerProcess::Role role, size_t size, const Json& context);

  size_t size() const { return ranks_.size(); }
  Worker& worker(size_t rank) { return ranks_[rank].worker; }

  /// Gives the first rank's reply. An exception in a worker is charged to `blame`.
  Json ask(const Json& request, const std::string& subject, double timeout_seconds, Fault blame);

  /// Takes the arguments by rank.
  Result call(const Call& call, const std::vector<Arguments>& arguments, bool on_cards = true);

  /// The quickest of some calls that do nothing; only before a submission is imported. They cannot
  /// alternate with the timed calls, so any more might be more than those have to bear.
  double least_overhead_us();

 private:
  void on_each_rank(const std::function<void(size_t)>& step);
  void meet();
  void disband();

  std::vector<Card*> cards_;
  Fault blame_;
  bool blocks_violations_;
  /// Where they find each other.
  TemporaryDirectory meeting_place_;
  std::mutex mutex_;
  std::condition_variable met_;
  size_t arrivals_ = 0;
  std::atomic<bool> is_disbanded_ = false;
  std::deque<WorkerProcess> ranks_;
};

}  // namespace kb
