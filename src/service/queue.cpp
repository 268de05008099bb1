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

/// A request for each case would take the cores from the cases that are being timed.
constexpr double event_gathering_seconds = 0.2;

constexpr double most_stopping_seconds = 5;

Json events_after(const Json& events, size_t seen) {
  const auto& all = events.get_ref<const Json::array_t&>();
  return Json::array_t(all.begin() + static_cast<ptrdiff_t>(std::min(seen, all.size())), all.end());
}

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
  announce_change();
  return {id};
}

StoredJob ServiceQueue::existing(const std::string& id) {
  std::optional<StoredJob> job = store_.job(id);
  if (!job) throw RequestRefused(http_not_found, "there is no such job");
  return std::move(*job);
}

void ServiceQueue::announce_change() {
  changed_.notify_all();
  progressed_.notify_all();
}

void ServiceQueue::wait(std::condition_variable& signal, Lock& lock, double seconds,
                        const std::function<bool()>& is_over) {
  if (++waiters_ > most_long_waiters) seconds = std::min(seconds, short_wait_seconds);
  signal.wait_for(lock, std::chrono::duration<double>(seconds),
                  [&] { return is_closed_ || is_over(); });
  --waiters_;
}

StoredJob ServiceQueue::job(const std::string& id, double seconds) {
  Lock lock(mutex_);
  wait(changed_, lock, seconds, [&] { return !open_.contains(id); });
  return existing(id);
}

std::vector<StoredJob> ServiceQueue::batch(const std::string& id, double seconds) {
  Lock lock(mutex_);
  std::vector<StoredJob> jobs = store_.batch(id);
  if (jobs.empty()) throw RequestRefused(http_not_found, "there is no such batch");
  if (seconds == 0) return jobs;
  wait(changed_, lock, seconds, [&] {
    while (!jobs.empty() && !open_.contains(jobs.back().id)) jobs.pop_back();
    return jobs.empty();
  });
  return store_.batch(id);
}

JobEvents ServiceQueue::events(const std::string& id, size_t seen, double seconds) {
  Lock lock(mutex_);
  const double gathering = std::min(seconds, event_gathering_seconds);
  wait(changed_, lock, gathering, [&] { return !open_.contains(id); });
  wait(progressed_, lock, seconds - gathering,
       [&] { return !open_.contains(id) || (running_ == id && events_.size() != seen); });
  return {existing(id),
          running_ == id ? events_after(events_, seen) : events_after(store_.events(id), seen)};
}

void ServiceQueue::cancel(const std::string& id) {
  Lock lock(mutex_);
  if (!store_.end(id, ended_by_cancelling())) return;
  open_.erase(id);
  if (running_ == id) interrupt();
  announce_change();
  wait(changed_, lock, most_stopping_seconds, [&] { return running_ != id; });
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
  progressed_.notify_all();
}

void ServiceQueue::pause(double seconds) {
  Lock lock(mutex_);
  changed_.wait_for(lock, std::chrono::duration<double>(seconds),
                    [&] { return is_closed_ || !open_.contains(running_); });
}

void ServiceQueue::settle(const JobEnding& ending, bool is_final) {
  const Lock lock(mutex_);
  if (!open_.contains(running_)) {
    if (!ending.report.empty()) store_.add_partial_report(running_, ending.report, events_);
  } else if (is_final) {
    store_.end(running_, ending, events_);
    open_.erase(running_);
  } else {
    store_.requeue(running_);
  }
  running_.clear();
  announce_change();
}

void ServiceQueue::close() {
  const Lock lock(mutex_);
  is_closed_ = true;
  if (!running_.empty()) interrupt();
  announce_change();
}

}  // namespace kb
