#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <vector>

#include "judge/evaluation.hpp"
#include "judge/journal.hpp"
#include "judge/plan.hpp"
#include "judge/trial.hpp"

namespace kb {

struct Job {
  const PlannedTask* planned;
  const CaseSpec* spec;
  CaseRecord* record;
  Attempt attempt;
  int lost_profiles = 0;
  /// The cards that stopped working while the candidate ran it.
  int lost_cards = 0;
  /// The card on which it ended in a device fault. Another one tells whose fault that was.
  const Card* faulted_on = nullptr;
  /// The record of a pass that still waits for its time.
  std::optional<CaseRecord> verdict;
  bool is_finished = false;
};

/// The cases that all stations take their work from, and the health of their cards. Each job is
/// finished exactly once. A null card is the CPU. Thread-safe.
class JobQueue {
 public:
  /// `jobs` are in the order to take them. With a `dispatcher`, only those that it names are.
  JobQueue(std::vector<Job> jobs, const Settings& settings, const std::vector<Card*>& cards,
           Journal& journal, Progress& progress, Dispatcher* dispatcher);

  /// Null if there is none for this card now.
  Job* take(const Card* card);
  /// For a station that is still busy: null also if the job is better left to an idle card.
  Job* take_ahead(const Card* card);
  /// Waits while others may still give a job back. Null when there will be no more.
  Job* await(const Card* card);
  /// The multi-card cases, which are never handed to a station.
  std::vector<Job*> take_distributed();

  /// The run that is resumed had a failure of the candidate's.
  void note_earlier_failure();
  /// Finishes a taken job as not run, if the run was to stop at a failure that has come since.
  bool skip_after_failure(Job& job);

  /// Journals a pass whose time is not known yet.
  void note_verdict(Job& job);
  void finish(Job& job);
  void give_back(Job& job);
  /// For a job that ended in a device fault on `card`. It is finished if no other card can try it.
  void seek_second_opinion(Job& job, const Card* card);

  /// Sets the card aside if `find_problem` gives one. Only the first caller's is run, and the
  /// others wait for it, so that no case is on the card meanwhile.
  void try_card(const Card* card, const std::function<std::string()>& find_problem);
  /// Counts against a card, which is set aside if that happens again and again.
  void blame(const Card* card, const std::string& cause);
  void set_aside(const Card* card, const std::string& cause);
  void note_pass(const Job& job, const Card* card);
  /// Whether jobs are left, and every card has been set aside.
  bool needs_card();
  void add_card(const Card* card);
  /// Retires every station, because one cannot go on. The jobs that are left get this cause.
  void abort(const Failure& cause);
  bool is_aborted();
  /// Also true once the run has been interrupted.
  bool is_retired(const Card* card);

  void note(std::string_view text);

  /// Gives every job that is not finished a record that says why. Returns warnings about cards.
  std::vector<std::string> close();

 private:
  struct Health {
    std::once_flag tried;
    int strikes = 0;
    /// Why it was set aside; empty while it is in use.
    std::string problem;
  };

  Job* take_locked(const Card* card, bool may_wait);
  bool skip_locked(Job& job);
  void finish_locked(Job& job);
  void blame_locked(const Card* card, const std::string& cause);
  void set_aside_locked(const Card* card, const std::string& cause);
  bool is_retired_locked(const Card* card) const;
  bool has_other_card(const Card* card) const;
  Failure why_unfinished() const;

  std::vector<Job> jobs_;
  const Settings& settings_;
  Journal& journal_;
  Progress& progress_;
  Dispatcher* dispatcher_;
  std::map<std::string, Job*> undispatched_;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Job*> pending_;
  std::vector<Job*> distributed_;
  size_t taken_ = 0;
  std::map<const Card*, Health> health_;
  bool has_failure_ = false;
  std::optional<Failure> abort_cause_;
};

}  // namespace kb
