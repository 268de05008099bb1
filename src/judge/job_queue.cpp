#include "judge/job_queue.hpp"

#include <algorithm>

#include "judge/ranks.hpp"
#include "process/interrupt.hpp"

namespace kb {
namespace {

constexpr int most_strikes = 3;

// Neither a signal nor a dispatcher can notify us.
constexpr std::chrono::milliseconds queue_poll_interval{50};

void discard_findings(CaseRecord& record) {
  record.finished = std::chrono::system_clock::now();
  record.outputs.clear();
  record.timing.reset();
  record.timing_failure.reset();
}

}  // namespace

JobQueue::JobQueue(std::vector<Job> jobs, const Settings& settings, const std::vector<Card*>& cards,
                   Journal& journal, Progress& progress, Dispatcher* dispatcher)
    : jobs_(std::move(jobs)),
      settings_(settings),
      journal_(journal),
      progress_(progress),
      dispatcher_(dispatcher) {
  for (const Card* card : cards) health_[card];
  for (Job& job : jobs_) {
    if (dispatcher != nullptr) {
      undispatched_[job.spec->id] = &job;
    } else {
      pending_.push_back(&job);
    }
  }
}

Job* JobQueue::take(const Card* card) {
  const std::scoped_lock lock(mutex_);
  return take_locked(card, false);
}

Job* JobQueue::take_ahead(const Card* card) {
  const std::scoped_lock lock(mutex_);
  const bool is_plenty = dispatcher_ != nullptr || pending_.size() >= health_.size();
  return is_plenty ? take_locked(card, false) : nullptr;
}

Job* JobQueue::await(const Card* card) {
  std::unique_lock lock(mutex_);
  while (!is_retired_locked(card)) {
    if (Job* job = take_locked(card, true)) return job;
    if (taken_ == 0 && pending_.empty()) break;
    changed_.wait_for(lock, queue_poll_interval);
  }
  return nullptr;
}

Job* JobQueue::take_locked(const Card* card, bool may_wait) {
  while (!is_retired_locked(card)) {
    const auto next = std::ranges::find_if(pending_, [&](const Job* job) {
      return job->faulted_on == nullptr || job->faulted_on != card || !has_other_card(card);
    });
    if (next == pending_.end()) {
      // One node must not take every multi-card case from a cluster.
      if (dispatcher_ == nullptr || !distributed_.empty()) break;
      const bool is_idle = may_wait && taken_ == 0 && pending_.empty();
      const std::optional<std::string> id = dispatcher_->next(is_idle);
      if (!id) {
        if (is_idle) dispatcher_ = nullptr;
        break;
      }
      if (const auto named = undispatched_.extract(*id)) pending_.push_back(named.mapped());
      continue;
    }

    Job* job = *next;
    pending_.erase(next);
    if (skip_locked(*job)) continue;
    if (is_distributed(*job->spec)) {
      distributed_.push_back(job);
    } else {
      ++taken_;
      return job;
    }
  }
  return nullptr;
}

std::vector<Job*> JobQueue::take_distributed() {
  const std::scoped_lock lock(mutex_);
  taken_ += distributed_.size();
  return std::exchange(distributed_, {});
}

void JobQueue::note_earlier_failure() {
  const std::scoped_lock lock(mutex_);
  has_failure_ = true;
}

bool JobQueue::skip_after_failure(Job& job) {
  const std::scoped_lock lock(mutex_);
  if (!skip_locked(job)) return false;
  --taken_;
  changed_.notify_all();
  return true;
}

bool JobQueue::skip_locked(Job& job) {
  const bool has_run = job.attempt.number > 0 || job.verdict || job.faulted_on != nullptr;
  if (!has_failure_ || !settings_.stops_at_first_failure || has_run) return false;
  discard_findings(*job.record);
  job.record->failure = not_run_after_failure();
  finish_locked(job);
  return true;
}

void JobQueue::note_verdict(Job& job) {
  const std::scoped_lock lock(mutex_);
  if (job.verdict) return;
  job.verdict = *job.record;
  job.verdict->timing_failure = {Fault::harness, FailureType::skipped,
                                 "the run ended before the case's profile was read"};
  journal_.append(*job.verdict);
}

void JobQueue::finish(Job& job) {
  const std::scoped_lock lock(mutex_);
  --taken_;
  // The signal has ended the workers, so whatever went wrong is not their fault.
  if (!interrupted()) finish_locked(job);
  changed_.notify_all();
}

void JobQueue::finish_locked(Job& job) {
  job.is_finished = true;
  has_failure_ |= job.record->failure && job.record->failure->fault == Fault::candidate;
  journal_.append(*job.record);
  progress_.finished(*job.record);
}

void JobQueue::give_back(Job& job) {
  const std::scoped_lock lock(mutex_);
  --taken_;
  pending_.push_front(&job);
  changed_.notify_all();
}

void JobQueue::seek_second_opinion(Job& job, const Card* card) {
  std::unique_lock lock(mutex_);
  const bool is_final = job.faulted_on != nullptr || !has_other_card(card);
  lock.unlock();
  if (is_final) return finish(job);
  job.faulted_on = card;
  give_back(job);
}

void JobQueue::try_card(const Card* card, const std::function<std::string()>& find_problem) {
  std::unique_lock lock(mutex_);
  std::once_flag& tried = health_.at(card).tried;
  lock.unlock();
  std::call_once(tried, [&] {
    if (const std::string problem = find_problem(); !problem.empty()) set_aside(card, problem);
  });
}

void JobQueue::blame(const Card* card, const std::string& cause) {
  const std::scoped_lock lock(mutex_);
  blame_locked(card, cause);
}

void JobQueue::blame_locked(const Card* card, const std::string& cause) {
  if (++health_.at(card).strikes >= most_strikes) set_aside_locked(card, cause);
}

void JobQueue::set_aside(const Card* card, const std::string& cause) {
  const std::scoped_lock lock(mutex_);
  set_aside_locked(card, cause);
}

void JobQueue::set_aside_locked(const Card* card, const std::string& cause) {
  std::string& problem = health_.at(card).problem;
  if (!problem.empty() || interrupted()) return;
  problem = fmt::format("{} was set aside: {}", card->device, split(cause, '\n').front());
  progress_.note(problem);
  changed_.notify_all();
}

void JobQueue::note_pass(const Job& job, const Card* card) {
  const std::scoped_lock lock(mutex_);
  health_.at(card).strikes = 0;
  if (job.faulted_on != nullptr && job.attempt.number == 0 && has_other_card(job.faulted_on)) {
    blame_locked(job.faulted_on, "it keeps failing on cases that pass on other cards");
  }
}

bool JobQueue::needs_card() {
  const std::scoped_lock lock(mutex_);
  const bool has_work = !pending_.empty() || dispatcher_ != nullptr;
  return has_work && !health_.empty() && !has_other_card(nullptr) && !interrupted();
}

void JobQueue::add_card(const Card* card) {
  const std::scoped_lock lock(mutex_);
  health_[card];
}

void JobQueue::abort(const Failure& cause) {
  const std::scoped_lock lock(mutex_);
  if (abort_cause_) return;
  abort_cause_ = {Fault::harness, FailureType::cascade_device,
                  "the run could not go on: " + cause.message};
}

bool JobQueue::is_aborted() {
  const std::scoped_lock lock(mutex_);
  return abort_cause_.has_value();
}

bool JobQueue::is_retired(const Card* card) {
  const std::scoped_lock lock(mutex_);
  return is_retired_locked(card);
}

bool JobQueue::is_retired_locked(const Card* card) const {
  const auto health = health_.find(card);
  return interrupted() || abort_cause_ ||
         (health != health_.end() && !health->second.problem.empty());
}

bool JobQueue::has_other_card(const Card* card) const {
  return std::ranges::any_of(health_, [&](const auto& entry) {
    return entry.first != card && entry.second.problem.empty();
  });
}

void JobQueue::note(std::string_view text) {
  const std::scoped_lock lock(mutex_);
  progress_.note(text);
}

Failure JobQueue::why_unfinished() const {
  if (interrupted()) return lost_to_interruption();
  if (abort_cause_) return *abort_cause_;
  if (health_.empty() || has_other_card(nullptr)) {
    return {Fault::harness, FailureType::skipped, "the case was left to another machine"};
  }
  return {Fault::harness, FailureType::cascade_device,
          "no card is left; " + health_.begin()->second.problem};
}

std::vector<std::string> JobQueue::close() {
  const std::scoped_lock lock(mutex_);
  const Failure cause = why_unfinished();
  for (Job& job : jobs_) {
    if (job.is_finished) continue;
    if (job.verdict) {
      *job.record = *job.verdict;
      job.record->timing_failure = cause;
    } else {
      discard_findings(*job.record);
      job.record->failure = cause;
    }
  }
  std::vector<std::string> warnings;
  for (const auto& [card, health] : health_) {
    if (!health.problem.empty()) warnings.push_back(health.problem);
  }
  return warnings;
}

}  // namespace kb
