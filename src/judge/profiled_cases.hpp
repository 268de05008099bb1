#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <vector>

#include "judge/card_profile.hpp"
#include "judge/desk.hpp"
#include "judge/job_queue.hpp"

namespace kb {

/// The cases that have passed under one profile, and wait for its end to learn their times. While
/// it exists, no other process is profiled on the card.
class ProfiledCases {
 public:
  /// Starts a profile in the candidate's worker. If that fails, the cases
  /// are checked all the same, and have lost their profile.
  ProfiledCases(Workbench& workbench, Candidate& candidate, fs::path site);

  void add(Job& job, PendingTiming pending) { cases_.push_back({&job, std::move(pending)}); }

  /// Whether to end the profile before this job. It spans an operator, or several small ones.
  bool is_due_before(const Job& next) const;

  /// Completes the records, measuring at `desk` the baselines that they lack. Then `decided` gets
  /// each job, with the next attempt if its record is not final. A profile that is lost when this
  /// `follows_failure` of another case is not counted against their retries.
  void end(Desk& desk, const GoldenLoader& goldens, bool follows_failure,
           const std::function<void(Job&, std::optional<Attempt>)>& decided);

 private:
  struct Waiting {
    Job* job;
    PendingTiming pending;
    std::optional<Attempt> next;
  };

  void finish_profile();
  void read_time(Waiting& waiting, bool follows_failure);
  static void note_loss(Waiting& waiting, const std::string& cause, bool counts);
  void measure_baselines(Desk& desk, const GoldenLoader& goldens);

  Workbench& workbench_;
  Candidate& candidate_;
  fs::path site_;
  std::unique_lock<std::mutex> turn_;
  std::optional<CardProfile> profile_;
  /// Why there is no profile.
  std::string loss_;
  std::vector<Waiting> cases_;
};

}  // namespace kb
