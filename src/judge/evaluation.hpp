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

struct Evaluated {
  RunRecord run;
  /// To be removed once the results are stored, unless the run was interrupted. Empty if it must
  /// stay all the same.
  fs::path journal;
};

/// The one evaluation path: builds, checks and times a submission. Throws InputError for what the
/// user must fix first, and anything else only if the harness cannot begin. Every planned case
/// ends in one record, whatever happens to it.
Evaluated evaluate(const Settings& settings, const Registries& registries, Progress& progress);

}  // namespace kb
