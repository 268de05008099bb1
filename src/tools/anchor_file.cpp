#include "tools/anchor_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "suite/anchors.hpp"
#include "suite/document.hpp"

namespace kb {
namespace {

/// The reader ignores letter case, so a key must keep the spelling that the object has for it.
std::string key_in(const Json& object, std::string_view name) {
  if (!object.is_object() || object.contains(std::string(name))) return std::string(name);
  for (const auto& item : object.items()) {
    if (equal_ignoring_case(trim(item.key()), name)) return item.key();
  }
  return std::string(name);
}

}  // namespace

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

Json::json_pointer AnchorFile::below(const Json::json_pointer& place, std::string_view name) const {
  return place / (content_.contains(place) ? key_in(content_[place], name) : std::string(name));
}

/// Where the case is filed already, else under the task's id.
Json::json_pointer AnchorFile::place_of(const TaskSpec& task, const CaseSpec& spec) const {
  std::vector<Json::json_pointer> places;
  for (const std::string& prefix : anchor_prefixes(task)) {
    const std::string key = prefix + std::to_string(spec.number);
    Json::json_pointer& place = places.emplace_back();
    for (const std::string_view part : split(key, '/')) place = below(place, part);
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
  const Json::json_pointer place = below(place_of(task, spec), field);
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
  object_at(below(Json::json_pointer(), "_metadata")).update(provenance);
  for (const auto& [spec, anchors] : cases) {
    Json& entry = object_at(place_of(task, *spec));
    const auto field = [&](const char* name) -> Json& { return entry[key_in(entry, name)]; };
    // Null unless it is there, as in upstream's files.
    field("baseline_perf_us");
    if (anchors.t_hw_us) field("t_hw_us") = *anchors.t_hw_us;
    if (anchors.baseline_us) {
      field("baseline_perf_us") = *anchors.baseline_us;
      field("baseline_raw_us") = or_null(anchors.baseline_raw_us);
    }
  }
  write_file(file_, to_text(content_, 2) + "\n");
}

}  // namespace kb
