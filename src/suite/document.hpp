#pragma once

// The tree that YAML files, JSON files and spreadsheet rows are read into. Unlike Json it keeps
// line numbers and each scalar's spelling, and it is built in linear time.

#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/json.hpp"

namespace kb {

// Ten thousand typical cases take 2 MiB, 5 levels and 300,000 values; those of lstm, with its many
// lists, take four times that.
inline constexpr size_t max_document_bytes = size_t{64} << 20;
inline constexpr size_t max_document_depth = 64;
inline constexpr size_t max_document_values = 5'000'000;

/// A fault at a line. Whoever knows the file turns it into a message.
class Malformed : public std::runtime_error {
 public:
  template <typename... Args>
  Malformed(int line, fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)), line_(line) {}

  /// As in "cases.yaml:12: case 3: cause", where `subject` is "case 3" or empty. Points out
  /// any character of the cause that only looks like the one that is needed.
  std::string in(const fs::path& file, std::string_view subject = {}) const;

  int line() const { return line_; }

 private:
  int line_;
};

struct Node {
  enum class Type { null, boolean, integer, real, string, list, mapping };

  Type type = Type::null;
  /// Counted from 1.
  int line = 1;
  /// Whether this entry of a mapping came through a merge key.
  bool inherited = false;
  /// Set in the entries of a mapping.
  std::string key;
  /// A scalar as it was written, less quotes and escapes.
  std::string text;
  /// The value of a boolean, an integer or a real. Holds every 64-bit integer exactly.
  long double number = 0;
  /// Shared, so that an alias copies nothing.
  std::shared_ptr<const std::vector<Node>> children;

  static Node string(std::string_view text, int line);
  static Node collection(Type type, std::vector<Node> items, int line);

  bool is_null() const { return type == Type::null; }
  bool is_list() const { return type == Type::list; }
  bool is_mapping() const { return type == Type::mapping; }
  bool is_scalar() const { return !is_list() && !is_mapping(); }

  /// A list's items or a mapping's entries; empty for a scalar.
  std::span<const Node> items() const { return children ? *children : std::span<const Node>(); }

  /// The entry of this name in any letter case, unless it is absent or null. Takes linear time.
  const Node* find(std::string_view name) const;

  // These throw Malformed, naming the key, if the node is anything else.

  const Node& require(std::string_view name) const;
  const Node& as_list() const;
  const Node& as_mapping() const;
  const std::string& as_text() const;
  bool as_bool() const;
};

/// The value in a few words, for a message.
std::string describe(const Node& node);

/// The value of a number, or of a string that spells one.
std::optional<long double> number_in(const Node& node);

/// The same, if it is whole and fits.
std::optional<int64_t> integer_in(const Node& node);

/// Throws Malformed for an integer beyond 64 bits. Keys must be unique.
Json to_json(const Node& node);

/// Adds a key that `object` lacks, without the linear search of `operator[]`.
void append_entry(Json& object, const std::string& key, Json value);

/// Throws Malformed if this mapping has a key twice, or one that swallowed its value, as YAML makes
/// of `{dim:1}`.
void check_own_keys(const Node& mapping);

/// The same for every mapping in the tree.
void check_all_keys(const Node& node);

/// Whether the two are at most one slip apart, case and punctuation aside.
bool is_misspelling(std::string_view text, std::string_view name);

/// Unknown keys are ignored, so a misspelt one would silently give the default. Throws Malformed if
/// a key is one slip away from one of `known` that the mapping does not set itself, or if one
/// of them is set twice in different letter case.
void check_spelling(const Node& mapping, std::initializer_list<std::string_view> known);

/// A regular file of at most `max_document_bytes`. Throws InputError.
std::string read_bounded(const fs::path& file);

/// The same as UTF-8 text, less any byte-order mark. Throws InputError for another encoding.
std::string read_document(const fs::path& file);

}  // namespace kb
