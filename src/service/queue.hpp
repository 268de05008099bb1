#pragma once

#include <condition_variable>
#include <mutex>
#include <set>

#include "service/job_store.hpp"

namespace kb {

struct QueueLimits {
  /// Queued and running together. The largest batch fits.
  size_t open_jobs = 1024;
  uint64_t stored_bytes = 10'000'000'000;
};

struct AcceptedBatch {
  std::string id;
  /// False for a retry of a request that had been accepted.
  bool is_new = true;
};

struct JobEvents {
  StoredJob job;
  /// Of its present attempt.
  Json events;
};

/// The store, shared between the threads that answer requests and the one that evaluates. Throws
/// RequestRefused for an unknown id. A wait ends early when the queue is closed.
class ServiceQueue {
 public:
  ServiceQueue(const fs::path& file, const QueueLimits& limits);

  /// Takes all of the batch or, with RequestRefused, nothing.
  AcceptedBatch submit(const NewBatch& batch);

  /// These two wait up to `seconds` for the end.
  StoredJob job(const std::string& id, double seconds = 0);
  std::vector<StoredJob> batch(const std::string& id, double seconds = 0);
  /// Waits until the job has ended or has other than `seen` events, and gives those after them.
  JobEvents events(const std::string& id, size_t seen, double seconds);
  /// Changes nothing of a job that has ended. Waits a little for a running one to leave its report.
  void cancel(const std::string& id);
  size_t open_jobs();

  /// For what needs no waiting and wakes nobody.
  template <typename Reader>
  auto read(const Reader& reader) {
    const std::lock_guard lock(mutex_);
    return reader(store_);
  }

  /// Waits for the next job to evaluate. Nothing once the queue is closed.
  std::optional<StoredJob> take();
  void add_event(Json event);
  /// Waits, unless the job that was taken is cancelled.
  void pause(double seconds);
  /// Ends the job that was taken or, unless the ending `is_final`, queues it again in its place.
  /// One that was cancelled meanwhile stays so, and only gains the ending's report.
  void settle(const JobEnding& ending, bool is_final);

  /// Interrupts the running job, and ends all waits.
  void close();

 private:
  using Lock = std::unique_lock<std::mutex>;

  StoredJob existing(const std::string& id);
  void wait(std::condition_variable& signal, Lock& lock, double seconds,
            const std::function<bool()>& is_over);
  void announce_change();

  std::mutex mutex_;
  std::condition_variable changed_;
  /// Is also notified of each event, which must not wake every client between two timings.
  std::condition_variable progressed_;
  JobStore store_;
  QueueLimits limits_;
  std::set<std::string> open_;
  std::string running_;
  Json events_ = Json::array();
  size_t waiters_ = 0;
  bool is_closed_ = false;
};

}  // namespace kb
