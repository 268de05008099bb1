#pragma once

// The jobs, in SQLite. A job is stored with its archive in one transaction, on disk before it is
// acknowledged. It ends by an update that only an open job matches, so it cannot end twice.

#include <optional>
#include <string>
#include <vector>

#include "service/database.hpp"
#include "service/outcome.hpp"

namespace kb {

inline constexpr int job_schema_version = 1;
/// A job that was running at this many deaths of the server is taken for their cause.
inline constexpr int most_crashes_per_job = 3;

struct JobOrder {
  /// As the client set them, labels included.
  Json options = Json::object();
  bool on_board = false;
  size_t selected_operators = 0;
};

struct NewJob {
  JobOrder order;
  std::string archive;
  /// For a member of a batch whose archive was refused.
  std::optional<JobEnding> ending;
};

/// One request's jobs. A single job is a batch of one.
struct NewBatch {
  std::vector<NewJob> jobs;
  /// The client's Idempotency-Key, or empty.
  std::string key;
  /// Of the request, to tell a retry from another use of the key.
  std::string digest;
};

struct StoredJob {
  int64_t sequence = 0;
  std::string id;
  std::string batch;
  /// "queued", "running" or that of its ending.
  std::string state;
  JobOrder order;
  int64_t attempts = 0;
  /// In UTC, as in RFC 3339; empty until then.
  std::string submitted_at;
  std::string started_at;
  std::string ended_at;
  /// Null while it is open.
  Json result;

  bool is_open() const { return state == "queued" || state == "running"; }
};

struct BoardEntry {
  int64_t sequence = 0;
  std::string id;
  std::string summary;
};

/// For one thread at a time.
class JobStore {
 public:
  /// Queues again what was running when the last server died. Throws InputError for a file that
  /// is no store, or has a newer schema.
  explicit JobStore(const fs::path& file);

  /// Gives the batch's id.
  std::string add(const NewBatch& batch);
  /// The id of the batch that has this key. Throws RequestRefused if it was another request.
  std::optional<std::string> earlier(const NewBatch& batch);

  std::optional<StoredJob> job(const std::string& id);
  std::vector<StoredJob> batch(const std::string& id);
  /// Newest first.
  std::vector<StoredJob> jobs_before(int64_t sequence, int64_t count);
  std::vector<std::string> open_ids();
  /// Whether a later job of its batch is open.
  bool has_followers(const StoredJob& job);

  /// Marks the oldest queued job as running.
  std::optional<StoredJob> start_next();
  /// Takes a running job back, without holding that against it.
  void requeue(const std::string& id);
  /// False, changing nothing, if it has ended already.
  bool end(const std::string& id, const JobEnding& ending, const Json& events = Json::array());
  /// Gives a job that was cancelled while it ran the report of what it got through.
  void add_partial_report(const std::string& id, const std::string& report, const Json& events);

  std::string archive(const std::string& id);
  /// Empty if there is none.
  std::string report(const std::string& id);
  Json events(const std::string& id);
  std::vector<BoardEntry> board_after(int64_t sequence);

  /// Deletes, oldest first, until the store holds at most `bytes`: batches that are on no board and
  /// ended `spared_seconds` ago, then the archives of finished runs. False if that is not enough.
  bool shrink_to(uint64_t bytes, int64_t spared_seconds);

 private:
  void open_schema(const fs::path& file);
  bool record_end(const std::string& id, const JobEnding& ending, const Json& events);
  bool delete_oldest(int64_t spared_seconds);

  Database database_;
};

}  // namespace kb
