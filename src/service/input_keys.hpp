#pragma once

// Which key a job's inputs and hidden cases come from.
//
// A submission can tell its author what it saw: in an exception's text, and a few bits at a time in
// its counts, its times and its reward. So a key serves only submissions that were all accepted
// before the first of them ran, which is to say one batch.

#include "judge/settings.hpp"
#include "service/job_store.hpp"

namespace kb {

class InputKeys {
 public:
  /// `references` is a directory for what a batch's jobs share, or empty to cache none of it.
  /// With `reuses`, jobs keep the installation's key instead.
  InputKeys(const Settings& server, fs::path references, bool reuses);

  /// Sets the key in the `settings` of a job. `has_followers` if more of its batch are to come.
  void choose(const StoredJob& job, bool has_followers, Settings& settings);

  /// Drops the batch's key and references.
  void forget();

 private:
  const Settings& server_;
  fs::path references_;
  bool reuses_;
  /// The one that `key_` is for, or empty.
  std::string batch_;
  Digest key_;
};

}  // namespace kb
