#pragma once

// The finished cases of a run that has no report yet, so that --resume can pick it up.
//
// The file is a sequence of frames: a length and a checksum of 8 bytes each, then that many bytes.
// The first frame is JSON, with the format version and what the verdicts depend on; each further
// one is a record. Frames are only appended, so a kill damages the last one at most, and reading
// stops there. A run holds a lock on its journal, and no other run resumes from it meanwhile.

#include <map>
#include <optional>
#include <string>

#include "base/files.hpp"
#include "judge/record.hpp"

namespace kb {

inline constexpr int journal_format_version = 1;

class Journal {
 public:
  /// `run` has a key "source" that tells whose run it is, and any others that must be equal for a
  /// resume. Resuming takes the newest journal that matches. It throws InputError if the source
  /// has only journals that do not, and starts afresh if it has none.
  Journal(const fs::path& directory, const Json& run, bool resume);

  /// The record from the run that is resumed.
  const CaseRecord* find(const std::string& case_id) const;

  /// A failure to write loses no case of this run; problem() tells of it.
  void append(const CaseRecord& record);

  bool is_empty() const { return is_empty_; }
  const fs::path& file() const { return file_; }
  const std::string& problem() const { return problem_; }

 private:
  bool resume_from(const fs::path& directory, const Json& run);
  void append_frame(std::string_view bytes);

  fs::path file_;
  Descriptor descriptor_;
  std::map<std::string, CaseRecord> earlier_;
  std::string problem_;
  bool is_empty_ = true;
};

/// Whether a journalled record stands. A case that the harness lost may well work now.
bool is_final(const CaseRecord& record);

/// Whether a later --resume can do better than this run, although it came to its end.
bool is_worth_resuming(const RunRecord& run);

/// Removes its directory too, if that is then empty.
void remove_journal(const fs::path& file);

}  // namespace kb
