#pragma once

#include "pipeline/assignment.hpp"
#include "pipeline/templates.hpp"

namespace kb {

/// Makes the texts that a generator gets for one task. A prompt stands alone: it has the task, the
/// latest files and their results, so it does not grow with the rounds.
class PromptWriter {
 public:
  /// Keeps references. `for_agent` leaves the current files out, since an agent has them.
  PromptWriter(const FileSet& templates, const Assignment& assignment, const std::string& hardware,
               bool for_agent);

  /// `results` are those of `current`; empty if nothing has been evaluated yet.
  std::string prompt(const FileSet& current, const std::string& results) const;

  /// A template without placeholders of its own, as in "system.md".
  std::string text(const std::string& name) const { return render(name, {}); }

 private:
  std::string render(const std::string& name, Placeholders values) const;
  std::string layout() const;
  std::string shown_files(const FileSet& current) const;

  const FileSet& templates_;
  const Assignment& assignment_;
  Placeholders common_;
  bool for_agent_;
};

}  // namespace kb
