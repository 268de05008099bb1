#include "service/job_store.hpp"

#include "base/error.hpp"
#include "judge/seed.hpp"
#include "service/refusal.hpp"

namespace kb {
namespace {

// What is large has tables of its own, since SQLite rewrites a whole row to change one column.
constexpr const char* job_schema = R"(
  CREATE TABLE batches (
    id TEXT PRIMARY KEY,
    key TEXT UNIQUE,
    digest TEXT NOT NULL);
  CREATE TABLE jobs (
    sequence INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    batch TEXT NOT NULL REFERENCES batches ON DELETE CASCADE,
    state TEXT NOT NULL DEFAULT 'queued',
    options TEXT NOT NULL,
    on_board INTEGER NOT NULL,
    selected_operators INTEGER NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0,
    submitted_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ')),
    started_at TEXT,
    ended_at TEXT,
    result TEXT,
    crashes INTEGER NOT NULL DEFAULT 0);
  CREATE INDEX jobs_by_batch ON jobs (batch);
  CREATE INDEX open_jobs ON jobs (sequence) WHERE ended_at IS NULL;
  CREATE INDEX jobs_by_board ON jobs (on_board, sequence);
  CREATE TABLE archives (
    job INTEGER PRIMARY KEY REFERENCES jobs ON DELETE CASCADE,
    bytes BLOB NOT NULL);
  CREATE TABLE reports (
    job INTEGER PRIMARY KEY REFERENCES jobs ON DELETE CASCADE,
    summary TEXT NOT NULL,
    events TEXT NOT NULL,
    report TEXT NOT NULL);
)";

/// Knowing a job's id is enough to see its page, so it cannot be guessed.
std::string unguessable_id() { return fresh_key().hex().substr(0, 24); }

std::vector<StoredJob> jobs_in(const std::vector<SqlRow>& rows) {
  std::vector<StoredJob> jobs;
  jobs.reserve(rows.size());
  for (const SqlRow& row : rows) {
    jobs.push_back({.sequence = std::stoll(row[0]),
                    .id = row[1],
                    .batch = row[2],
                    .state = row[3],
                    .order = {Json::parse(row[4]), row[5] == "1", std::stoul(row[6])},
                    .attempts = std::stoll(row[7]),
                    .submitted_at = row[8],
                    .started_at = row[9],
                    .ended_at = row[10],
                    .result = row[11].empty() ? Json() : Json::parse(row[11])});
  }
  return jobs;
}

std::optional<StoredJob> only_job(const std::vector<SqlRow>& rows) {
  return rows.empty() ? std::nullopt : std::optional(jobs_in(rows).front());
}

std::string only_cell(std::vector<SqlRow> rows) {
  return rows.empty() ? std::string() : std::move(rows[0][0]);
}

}  // namespace

JobStore::JobStore(const fs::path& file) : database_(file) {
  try {
    open_schema(file);
  } catch (const std::runtime_error& error) {
    throw InputError("cannot use the jobs in {}", error.what());
  }
  database_.transaction([&] {
    for (const SqlRow& row :
         database_.query("UPDATE jobs SET state = 'queued', crashes = crashes + 1 "
                         "WHERE ended_at IS NULL AND state = 'running' RETURNING id, crashes")) {
      if (std::stoi(row[1]) < most_crashes_per_job) continue;
      const std::string cause = fmt::format("The server died {} times during this job", row[1]);
      record_end(row[0], failed_by_harness(cause), Json::array());
    }
  });
}

void JobStore::open_schema(const fs::path& file) {
  const int64_t version = database_.number("PRAGMA user_version");
  if (version == 0 && database_.number("SELECT count(*) FROM sqlite_master") > 0) {
    throw InputError("{}: it is another program's database", file.string());
  }
  if (version != 0 && version != job_schema_version) {
    throw InputError("{}: its schema version is {}, and this kernel-bench reads {}; upgrade it",
                     file.string(), version, job_schema_version);
  }
  database_.execute(
      "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
      "PRAGMA journal_size_limit = 16000000; PRAGMA secure_delete = OFF");
  if (version != 0) return;
  database_.transaction([&] {
    database_.execute(fmt::format("{}PRAGMA user_version = {}", job_schema, job_schema_version));
  });
}

std::string JobStore::add(const NewBatch& batch) {
  std::string batch_id = unguessable_id();
  database_.transaction([&] {
    database_.query("INSERT INTO batches VALUES (?, nullif(?, ''), ?)",
                    {batch_id, batch.key, batch.digest});
    for (const auto& [order, archive, ending] : batch.jobs) {
      const std::string id = unguessable_id();
      database_.query(
          "INSERT INTO jobs (id, batch, options, on_board, selected_operators) "
          "VALUES (?, ?, ?, ?, ?)",
          {id, batch_id, to_text(order.options), int64_t{order.on_board},
           static_cast<int64_t>(order.selected_operators)});
      if (ending) {
        record_end(id, *ending, Json::array());
      } else {
        database_.query("INSERT INTO archives VALUES (last_insert_rowid(), ?)", {SqlBlob{archive}});
      }
    }
  });
  return batch_id;
}

std::optional<std::string> JobStore::earlier(const NewBatch& batch) {
  const auto rows = database_.query("SELECT id, digest FROM batches WHERE key = ?", {batch.key});
  if (rows.empty()) return std::nullopt;
  if (rows[0][1] != batch.digest) {
    throw RequestRefused(http_conflict, "this Idempotency-Key was used for another request");
  }
  return rows[0][0];
}

std::optional<StoredJob> JobStore::job(const std::string& id) {
  return only_job(database_.query("SELECT * FROM jobs WHERE id = ?", {id}));
}

std::vector<StoredJob> JobStore::batch(const std::string& id) {
  return jobs_in(database_.query("SELECT * FROM jobs WHERE batch = ? ORDER BY sequence", {id}));
}

std::vector<StoredJob> JobStore::jobs_before(int64_t sequence, int64_t count) {
  return jobs_in(database_.query(
      "SELECT * FROM jobs WHERE sequence < ? ORDER BY sequence DESC LIMIT ?", {sequence, count}));
}

std::vector<std::string> JobStore::open_ids() {
  std::vector<std::string> ids;
  for (const SqlRow& row : database_.query("SELECT id FROM jobs WHERE ended_at IS NULL")) {
    ids.push_back(row[0]);
  }
  return ids;
}

bool JobStore::has_followers(const StoredJob& job) {
  const char* follower =
      "SELECT 1 FROM jobs INDEXED BY jobs_by_batch "
      "WHERE batch = ? AND sequence > ? AND ended_at IS NULL LIMIT 1";
  return !database_.query(follower, {job.batch, job.sequence}).empty();
}

std::optional<StoredJob> JobStore::start_next() {
  return only_job(database_.query(
      "UPDATE jobs SET state = 'running', attempts = attempts + 1, "
      "started_at = strftime('%Y-%m-%dT%H:%M:%fZ') WHERE sequence = (SELECT sequence FROM jobs "
      "INDEXED BY open_jobs WHERE ended_at IS NULL AND state = 'queued' ORDER BY sequence) "
      "RETURNING *"));
}

void JobStore::requeue(const std::string& id) {
  database_.query("UPDATE jobs SET state = 'queued' WHERE id = ? AND state = 'running'", {id});
}

bool JobStore::end(const std::string& id, const JobEnding& ending, const Json& events) {
  bool was_open = false;
  database_.transaction([&] { was_open = record_end(id, ending, events); });
  return was_open;
}

void JobStore::add_partial_report(const std::string& id, const std::string& report,
                                  const Json& events) {
  database_.query(
      "INSERT INTO reports SELECT sequence, '', ?, ? FROM jobs WHERE id = ? AND state = "
      "'cancelled'",
      {to_text(events), report, id});
}

bool JobStore::record_end(const std::string& id, const JobEnding& ending, const Json& events) {
  const bool on_board = !ending.summary.empty();
  const std::string sequence = only_cell(
      database_.query("UPDATE jobs SET state = ?, result = ?, on_board = ?, "
                      "ended_at = strftime('%Y-%m-%dT%H:%M:%fZ') WHERE id = ? AND ended_at IS NULL "
                      "RETURNING sequence",
                      {ending.state, to_text(ending.result), int64_t{on_board}, id}));
  if (sequence.empty()) return false;
  // The source of a score that matters is there to be read.
  if (!on_board) database_.query("DELETE FROM archives WHERE job = ?", {sequence});
  if (!ending.report.empty()) {
    database_.query("INSERT INTO reports VALUES (?, ?, ?, ?)",
                    {sequence, ending.summary, to_text(events), ending.report});
  }
  return true;
}

std::string JobStore::archive(const std::string& id) {
  return only_cell(
      database_.query("SELECT bytes FROM archives JOIN jobs ON job = sequence WHERE id = ?", {id}));
}

std::string JobStore::report(const std::string& id) {
  return only_cell(
      database_.query("SELECT report FROM reports JOIN jobs ON job = sequence WHERE id = ?", {id}));
}

Json JobStore::events(const std::string& id) {
  const std::string text = only_cell(
      database_.query("SELECT events FROM reports JOIN jobs ON job = sequence WHERE id = ?", {id}));
  return text.empty() ? Json::array() : Json::parse(text);
}

std::vector<BoardEntry> JobStore::board_after(int64_t sequence) {
  std::vector<BoardEntry> entries;
  for (SqlRow& row :
       database_.query("SELECT sequence, id, summary FROM jobs JOIN reports ON job = sequence "
                       "WHERE on_board = 1 AND sequence > ? ORDER BY sequence",
                       {sequence})) {
    entries.push_back({std::stoll(row[0]), std::move(row[1]), std::move(row[2])});
  }
  return entries;
}

bool JobStore::shrink_to(uint64_t bytes, int64_t spared_seconds) {
  const auto fits = [&] {
    // Free pages are used again, so the file stops growing although it does not shrink.
    const int64_t pages =
        database_.number("PRAGMA page_count") - database_.number("PRAGMA freelist_count");
    return static_cast<uint64_t>(pages * database_.number("PRAGMA page_size")) <= bytes;
  };
  if (fits()) return true;
  database_.transaction([&] {
    while (!fits() && delete_oldest(spared_seconds)) {
    }
  });
  return fits();
}

bool JobStore::delete_oldest(int64_t spared_seconds) {
  // A batch goes as a whole, or its rewards would no longer line up with what was sent.
  const char* batch = R"(
    DELETE FROM batches WHERE id = (
      SELECT batch FROM jobs AS job WHERE on_board = 0 AND NOT EXISTS (
        SELECT 1 FROM jobs WHERE batch = job.batch AND (
          on_board OR ended_at IS NULL OR
          ended_at > strftime('%Y-%m-%dT%H:%M:%fZ', 'now', -? || ' seconds')))
      ORDER BY sequence)
    RETURNING 1)";
  const char* archive = R"(
    DELETE FROM archives WHERE job = (
      SELECT job FROM archives JOIN jobs ON job = sequence WHERE ended_at IS NOT NULL ORDER BY job)
    RETURNING 1)";
  return !database_.query(batch, {spared_seconds}).empty() || !database_.query(archive).empty();
}

}  // namespace kb
