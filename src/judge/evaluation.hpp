#pragma once

#include <string_view>

#include "judge/record.hpp"
#include "judge/settings.hpp"

namespace kb {

class Progress {
 public:
  virtual ~Progress() = default;
  /// What the run is busy with, between cases.
  virtual void note(std::string_view text) = 0;
  virtual void planned(size_t cases) = 0;
  virtual void finished(const CaseRecord& record) = 0;
};

/// Hands a run its cases one by one, where several runs share a plan.
class Dispatcher {
 public:
  virtual ~Dispatcher() = default;
  /// Before the build, once the hardware is known. A journal of the run begins with `identity`.
  virtual void began(const RunRecord& run, const Json& identity) = 0;
  /// `run` has a blank record for each case. `longest_first` has their ids.
  virtual void planned(const RunRecord& run, const std::vector<std::string>& longest_first) = 0;
  /// The id of a case to judge; Progress::finished() gets its record. With `may_wait`, the run has
  /// nothing else to do, and ends if it gets nothing. Never called from two threads at once.
  virtual std::optional<std::string> next(bool may_wait) = 0;
};

struct Evaluated {
  RunRecord run;
  /// To be removed once the results are stored, unless the run was interrupted. Empty if it must
  /// stay all the same.
  fs::path journal;
};

/// The one evaluation path: builds, checks and times a submission. Throws InputError for what the
/// user must fix first, and anything else only if the harness cannot begin. Every planned case
/// ends in one record, whatever happens to it; with a `dispatcher`, only those that it hands out.
Evaluated evaluate(const Settings& settings, const Registries& registries, Progress& progress,
                   Dispatcher* dispatcher = nullptr);

}  // namespace kb
