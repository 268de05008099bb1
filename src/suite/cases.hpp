#pragma once

#include <unordered_map>
#include <vector>

#include "suite/document.hpp"
#include "suite/spec.hpp"

namespace kb {

/// Turns the entries of one file into cases. A malformed entry becomes a case with an `error`.
class CaseList {
 public:
  CaseList(const TaskSpec& task, fs::path file) : task_(task), file_(std::move(file)) {}

  /// `fault` is one that was found while `entry` was put together.
  void add(const Node& entry, const std::optional<Malformed>& fault = std::nullopt);

  /// Throws InputError if there are none.
  std::vector<CaseSpec> take();

 private:
  const TaskSpec& task_;
  fs::path file_;
  std::vector<CaseSpec> cases_;
  std::unordered_map<int64_t, int> line_of_number_;
};

/// Whether this key of a case, in lower case, has a value that is more than text.
bool holds_literals(std::string_view key);

/// Throws Malformed if a key of a case, or the name of a column, is misspelt.
void check_case_keys(const Node& entry);

// These throw InputError if the file cannot be read as a whole.

std::vector<CaseSpec> read_yaml_cases(const TaskSpec& task, const fs::path& file);
std::vector<CaseSpec> read_csv_cases(const TaskSpec& task, const fs::path& file);

}  // namespace kb
