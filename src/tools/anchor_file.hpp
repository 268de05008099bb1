#pragma once

#include <vector>

#include "judge/record.hpp"
#include "suite/spec.hpp"

namespace kb {

struct CaseAnchors {
  const CaseSpec* spec;
  AnchorRecord anchors;
};

/// A `metadata/<hardware>.json` that is being added to. All that it holds besides is kept.
class AnchorFile {
 public:
  /// Throws InputError if the file is there and cannot be read. It is not created yet.
  explicit AnchorFile(const fs::path& file);

  /// Whether the case had a time under `field` when the file was last read.
  bool has(const TaskSpec& task, const CaseSpec& spec, const char* field) const;

  /// Creates the directory. Throws InputError unless it can be written to.
  void require_writable() const;

  /// Reads the file again and replaces it in one step, while other writers wait. `provenance` goes
  /// under `_metadata`.
  void merge(const TaskSpec& task, const std::vector<CaseAnchors>& cases, const Json& provenance);

 private:
  void read();
  Json::json_pointer below(const Json::json_pointer& place, std::string_view name) const;
  Json::json_pointer place_of(const TaskSpec& task, const CaseSpec& spec) const;
  Json& object_at(const Json::json_pointer& place);

  fs::path file_;
  Json content_;
};

}  // namespace kb
