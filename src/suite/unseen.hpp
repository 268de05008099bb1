#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "suite/space.hpp"

namespace kb {

/// A task's hidden cases for one stream, in order: from its space.yaml, or else by varying its
/// public cases. Each differs in a shape or a dtype from every public case and every earlier one.
class UnseenCases {
 public:
  /// Throws InputError for a malformed space, as next() may.
  UnseenCases(const TaskSpec& task, std::vector<CaseSpec> public_cases, Stream stream);

  bool has_space() const { return space_.has_value(); }

  /// Nothing, if no new case can be found.
  std::optional<CaseSpec> next();

 private:
  std::string task_id_;
  std::vector<CaseSpec> models_;
  std::optional<CaseSpace> space_;
  Dice dice_;
  /// The families or models that are yet to have their turn in this round.
  std::vector<int64_t> turns_;
  std::set<std::string> seen_;
  int64_t count_ = 0;
};

/// A case with the id and the number of a task's hidden case at this position, counted from 1.
CaseSpec as_hidden_case(CaseSpec spec, const std::string& task_id, int64_t number);

}  // namespace kb
