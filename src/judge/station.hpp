#pragma once

#include <array>
#include <deque>
#include <future>
#include <memory>
#include <vector>

#include "judge/memory_budget.hpp"
#include "judge/profiled_cases.hpp"

namespace kb {

/// What the stations of a run share while they work.
struct Shift {
  JobQueue& queue;
  MemoryBudget& memory;
  const GoldenLoader& goldens;
  const Checker& checker;
};

/// One candidate worker, on the CPU or on a card, with all that it takes to judge cases there. On a
/// card it has two desks, and prepares the next case at one while the card runs the other's.
class Station {
 public:
  /// Starts the workers.
  Station(std::unique_ptr<Workbench> workbench, fs::path site);
  Station(const Station&) = delete;
  Station& operator=(const Station&) = delete;
  ~Station();

  Desk& desk() { return *desks_.front(); }
  Candidate& candidate() { return candidate_; }
  Card* card() { return desk().workbench->card; }

  /// Judges cases until the queue has no more for it. Those that must be timed again wait until the
  /// others are done, and then share a fresh worker.
  void work(const Shift& shift);
  /// Lets others have the card, after work() has thrown.
  void abandon_profile() { profiled_.reset(); }

 private:
  /// A job whose truth is ready.
  struct Sitting {
    Job& job;
    Desk& desk;
    MemoryBudget::Share memory;
    std::unique_ptr<Trial> trial;
    /// What the case is expected to take.
    double bytes = 0;
    bool was_short_of_memory = false;
  };

  void drain();
  Job* next_job(bool ahead);
  std::unique_ptr<Sitting> prepare_now();
  std::unique_ptr<Sitting> prepare(Job& job, size_t desk_number, MemoryBudget::Share memory);
  void make_room(Sitting& sitting, const Footprint& footprint);
  void give_back_memory(Sitting& sitting);
  void judge(Sitting& sitting);
  void begin_profile(Trial& trial);
  void end_profile(Desk& at, bool follows_failure = false);
  void decide(Job& job, std::optional<Attempt> next);
  void recover(Job& job, Desk& at);
  void leave_lost_card(Job& job, Failure& failure, const std::string& problem);
  /// Why a fresh worker cannot use the card; empty if it can.
  std::string probe_card();

  fs::path site_;
  std::array<std::unique_ptr<Desk>, 2> desks_;
  /// The references end while the candidate does.
  std::array<std::future<void>, 2> dismissals_;
  Candidate candidate_;
  const Shift* shift_ = nullptr;
  bool last_was_hidden_ = false;
  std::deque<Job*> held_;
  std::deque<Job*> again_;
  std::optional<ProfiledCases> profiled_;
};

}  // namespace kb
