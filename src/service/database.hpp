#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/files.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace kb {

struct SqlBlob {
  std::string_view bytes;
};

using SqlValue = std::variant<std::nullptr_t, int64_t, double, std::string_view, SqlBlob>;

/// Each column as text or bytes, and NULL as the empty string.
using SqlRow = std::vector<std::string>;

/// A SQLite file, for one thread at a time. Failures are std::runtime_error, naming the file.
class Database {
 public:
  explicit Database(fs::path file);

  /// Several statements without parameters.
  void execute(const std::string& script);

  /// `sql` must be a literal, by whose address the compiled statement is kept.
  std::vector<SqlRow> query(const char* sql, std::initializer_list<SqlValue> parameters = {});
  int64_t number(const char* sql);

  /// All of `change` happens, or nothing if it throws.
  void transaction(const std::function<void()>& change);

 private:
  void check(int code) const;

  fs::path file_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
  std::map<const char*, std::shared_ptr<sqlite3_stmt>> statements_;
};

}  // namespace kb
