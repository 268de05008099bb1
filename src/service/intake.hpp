#pragma once

#include <map>
#include <mutex>

#include "judge/settings.hpp"
#include "service/archive.hpp"
#include "service/http_server.hpp"
#include "service/job_store.hpp"

namespace kb {

/// Turns requests into jobs that can run, so that whatever is wrong with one is told at once.
/// Throws InputError or RequestRefused. For any number of threads.
class Intake {
 public:
  Intake(const Settings& server, const Registries& registries, const ArchiveRules& rules);

  /// One job, from the fields of a query and a body. The archive is the field `archive`, or the
  /// one without a name. The others are options, the labels `model` and `agent`, and `board`.
  NewBatch from_fields(FormFields fields, const std::string& key);

  /// From `{"options": {...}, "jobs": [{"archive": BASE64, "options": {...}}, ...]}`. A job whose
  /// archive is refused fails alone, with the reward 0.
  NewBatch from_batch(const std::string& text, const std::string& key);

 private:
  JobOrder order_from(Json options);
  size_t count_selected(const Settings& settings);

  const Settings& server_;
  const Registries& registries_;
  ArchiveRules rules_;
  std::mutex mutex_;
  /// By filter, since reading the tasks takes longer than all else.
  std::map<std::string, size_t> selected_;
};

}  // namespace kb
