#include "service/database.hpp"

#include <fmt/format.h>
#include <sqlite3.h>

namespace kb {
namespace {

/// The operator may be looking at the file with the sqlite3 shell.
constexpr int busy_timeout_ms = 10'000;

int bind_value(sqlite3_stmt* statement, int position, const SqlValue& value) {
  if (const auto* whole = std::get_if<int64_t>(&value)) {
    return sqlite3_bind_int64(statement, position, *whole);
  }
  if (const auto* real = std::get_if<double>(&value)) {
    return sqlite3_bind_double(statement, position, *real);
  }
  if (const auto* text = std::get_if<std::string_view>(&value)) {
    return sqlite3_bind_text64(statement, position, text->data(), text->size(), SQLITE_STATIC,
                               SQLITE_UTF8);
  }
  if (const auto* blob = std::get_if<SqlBlob>(&value)) {
    return sqlite3_bind_blob64(statement, position, blob->bytes.data(), blob->bytes.size(),
                               SQLITE_STATIC);
  }
  return sqlite3_bind_null(statement, position);
}

SqlRow current_row(sqlite3_stmt* statement) {
  SqlRow row;
  for (int column = 0; column < sqlite3_column_count(statement); ++column) {
    const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement, column));
    row.emplace_back(bytes, bytes + sqlite3_column_bytes(statement, column));
  }
  return row;
}

}  // namespace

Database::Database(fs::path file) : file_(std::move(file)), handle_(nullptr, sqlite3_close) {
  sqlite3* handle = nullptr;
  const int code = sqlite3_open(file_.c_str(), &handle);
  handle_.reset(handle);
  check(code);
  sqlite3_busy_timeout(handle, busy_timeout_ms);
}

void Database::check(int code) const {
  if (code == SQLITE_OK || code == SQLITE_DONE) return;
  throw std::runtime_error(fmt::format("{}: {}", file_.string(), sqlite3_errmsg(handle_.get())));
}

void Database::execute(const std::string& script) {
  check(sqlite3_exec(handle_.get(), script.c_str(), nullptr, nullptr, nullptr));
}

std::vector<SqlRow> Database::query(const char* sql, std::initializer_list<SqlValue> parameters) {
  std::shared_ptr<sqlite3_stmt>& kept = statements_[sql];
  if (!kept) {
    sqlite3_stmt* compiled = nullptr;
    check(sqlite3_prepare_v2(handle_.get(), sql, -1, &compiled, nullptr));
    kept.reset(compiled, sqlite3_finalize);
  }
  const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> running(kept.get(), sqlite3_reset);
  int position = 0;
  for (const SqlValue& value : parameters) check(bind_value(kept.get(), ++position, value));
  std::vector<SqlRow> rows;
  int code = sqlite3_step(kept.get());
  for (; code == SQLITE_ROW; code = sqlite3_step(kept.get())) {
    rows.push_back(current_row(kept.get()));
  }
  check(code);
  return rows;
}

int64_t Database::number(const char* sql) { return std::stoll(query(sql).at(0).at(0)); }

void Database::transaction(const std::function<void()>& change) {
  query("BEGIN IMMEDIATE");
  try {
    change();
    query("COMMIT");
  } catch (...) {
    // Some failures have rolled back already, so this one's result says nothing.
    sqlite3_exec(handle_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    throw;
  }
}

}  // namespace kb
