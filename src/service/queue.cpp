#include "service/queue.hpp"

#include <algorithm>

#include "process/interrupt.hpp"
#include "service/refusal.hpp"

namespace kb {
namespace {

/// However full the store, a client has this long to fetch a result.
constexpr int64_t results_spared_seconds = 3600;

/// Each waiting client holds one of the server's connections. Those beyond take turns.
constexpr size_t most_long_waiters = 384;
constexpr double short_wait_seconds = 1;

}  // namespace

ServiceQueue::ServiceQueue(const fs::path& file, const QueueLimits& limits)
    : store_(file), limits_(limits) {
  for (const std::string& id : store_.open_ids()) open_.insert(id);
}

AcceptedBatch ServiceQueue::submit(const NewBatch& batch) {
  const Lock lock(mutex_);
  if (const auto id = store_.earlier(batch)) return {*id, false};
  if (batch.jobs.size() > limits_.open_jobs) {
    throw RequestRefused(http_too_large, "a batch may hold at most {} jobs", limits_.open_jobs);
  }
  if (open_.size() + batch.jobs.size() > limits_.open_jobs) {
    throw RequestRefused(http_busy, "the queue is full: it holds {} of at most {} jobs",
                         open_.size(), limits_.open_jobs);
  }
  if (!store_.shrink_to(limits_.stored_bytes, results_spared_seconds)) {
    // The archives of open jobs will go when those end.
    throw RequestRefused(open_.empty() ? http_no_room : http_busy,
                         "the server's data has reached its --data-size");
  }
  const std::string id = store_.add(batch);
  for (const StoredJob& job : store_.batch(id)) {
    if (job.is_open()) open_.insert(job.id);
  }
  changed_.notify_all();
  return {id};
}

StoredJob ServiceQueue::existing(const std::string& id) {
  std::optional<StoredJob> job = store_.job(id);
  if (!job) throw RequestRefused(http_not_found, "there is no such job");
  return std::move(*job);
}

void ServiceQueue::wait(Lock& lock, double seconds, const std::function<bool()>& is_over) {
  if (++waiters_ > most_long_waiters) seconds = std::min(seconds, short_wait_seconds);
  changed_.wait_for(lock, std::chrono::duration<double>(seconds),
                    [&] { return is_closed_ || is_over(); });
  --waiters_;
}

StoredJob ServiceQueue::job(const std::string& id, double seconds) {
  Lock lock(mutex_);
  wait(lock, seconds, [&] { return !open_.contains(id); });
  return existing(id);
}

std::vector<StoredJob> ServiceQueue::batch(const std::string& id, double seconds) {
  Lock lock(mutex_);
  std::vector<StoredJob> jobs = store_.batch(id);
  if (jobs.empty()) throw RequestRefused(http_not_found, "there is no such batch");
  if (seconds == 0) return jobs;
  wait(lock, seconds, [&] {
    while (!jobs.empty() && !open_.contains(jobs.back().id)) jobs.pop_back();
    return jobs.empty();
  });
  return store_.batch(id);
}

JobEvents ServiceQueue::events(const std::string& id, size_t seen, double seconds) {
  Lock lock(mutex_);
  wait(lock, seconds,
       [&] { return !open_.contains(id) || (running_ == id && events_.size() != seen); });
  return {existing(id), running_ == id ? events_ : store_.events(id)};
}

void ServiceQueue::cancel(const std::string& id) {
  const Lock lock(mutex_);
  if (!store_.end(id, ended_by_cancelling())) return;
  open_.erase(id);
  if (running_ == id) interrupt();
  changed_.notify_all();
}

size_t ServiceQueue::open_jobs() {
  const Lock lock(mutex_);
  return open_.size();
}

std::optional<StoredJob> ServiceQueue::take() {
  Lock lock(mutex_);
  changed_.wait(lock, [&] { return is_closed_ || !open_.empty(); });
  if (is_closed_) return std::nullopt;
  if (interrupted()) {
    // The end of a scope clears what the last job's cancellation has left.
    const InterruptScope scope;
  }
  std::optional<StoredJob> job = store_.start_next();
  running_ = job.value().id;
  events_ = Json::array();
  return job;
}

void ServiceQueue::add_event(Json event) {
  const Lock lock(mutex_);
  events_.push_back(std::move(event));
  changed_.notify_all();
}

void ServiceQueue::settle(const std::optional<JobEnding>& ending) {
  const Lock lock(mutex_);
  if (ending) {
    store_.end(running_, *ending, events_);
    open_.erase(running_);
  } else {
    store_.requeue(running_);
  }
  running_.clear();
  changed_.notify_all();
}

void ServiceQueue::close() {
  const Lock lock(mutex_);
  is_closed_ = true;
  if (!running_.empty()) interrupt();
  changed_.notify_all();
}

}  // namespace kb
