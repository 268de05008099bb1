#include "tools/anchor_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "suite/anchors.hpp"
#include "suite/document.hpp"

namespace kb {

// Resolved, so that a link to a shared file stays one.
AnchorFile::AnchorFile(const fs::path& file) : file_(fs::weakly_canonical(fs::absolute(file))) {
  read();
}

void AnchorFile::read() {
  content_ = fs::exists(file_) ? Json::parse(read_document(file_), nullptr, false) : Json::object();
  if (!content_.is_object()) {
    throw InputError("{}: cannot add to it, as it is not a JSON object", file_.string());
  }
}

/// Where the case is filed already, else under the task's id.
Json::json_pointer AnchorFile::place_of(const TaskSpec& task, const CaseSpec& spec) const {
  std::vector<Json::json_pointer> places;
  for (const std::string& prefix : anchor_prefixes(task)) {
    const std::string key = prefix + std::to_string(spec.number);
    Json::json_pointer& place = places.emplace_back();
    for (const std::string_view part : split(key, '/')) place /= std::string(part);
    if (content_.contains(place)) return place;
  }
  // Tasks that are each their own suite may share one file.
  return task.id == "." ? places.back() : places.front();
}

// Indexing by the pointer would make an array for a case number.
Json& AnchorFile::object_at(const Json::json_pointer& place) {
  Json& node = place.empty() ? content_ : object_at(place.parent_pointer())[place.back()];
  if (node.is_null()) node = Json::object();
  if (!node.is_object()) {
    throw InputError("{}: cannot add to {}, as it is not an object", file_.string(),
                     place.to_string());
  }
  return node;
}

bool AnchorFile::has(const TaskSpec& task, const CaseSpec& spec, const char* field) const {
  const Json::json_pointer place = place_of(task, spec) / field;
  return content_.contains(place) && content_[place].is_number() && content_[place] > 0;
}

void AnchorFile::require_writable() const {
  std::error_code found_by_access;
  fs::create_directories(file_.parent_path(), found_by_access);
  if (access(file_.parent_path().c_str(), W_OK | X_OK) != 0) {
    throw InputError("cannot write {}; name another file with --output", file_.string());
  }
}

void AnchorFile::merge(const TaskSpec& task, const std::vector<CaseAnchors>& cases,
                       const Json& provenance) {
  const std::string action = "cannot lock " + file_.parent_path().string();
  const Descriptor directory(open(file_.parent_path().c_str(), O_DIRECTORY | O_CLOEXEC), action);
  // Some network file systems have no such locks. Only a concurrent run could then be lost.
  flock(directory.get(), LOCK_EX);
  read();
  object_at(Json::json_pointer("/_metadata")).update(provenance);
  for (const auto& [spec, anchors] : cases) {
    Json& entry = object_at(place_of(task, *spec));
    entry.emplace("baseline_perf_us", nullptr);
    if (anchors.t_hw_us) entry["t_hw_us"] = *anchors.t_hw_us;
    if (anchors.baseline_us) {
      entry["baseline_perf_us"] = *anchors.baseline_us;
      entry["baseline_raw_us"] = or_null(anchors.baseline_raw_us);
    }
  }
  write_file(file_, to_text(content_, 2) + "\n");
}

}  // namespace kb
