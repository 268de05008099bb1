#pragma once

#include "pipeline/assignment.hpp"

namespace kb {

/// A submission as a generator left it.
struct Draft {
  FileSet files;
  /// Each a sentence for its author. With any, the submission is not evaluated.
  std::vector<std::string> problems;
};

/// Lays a reply's files over the `current` ones. An empty block removes its file.
Draft convert_reply(std::string_view reply, const Assignment& assignment, FileSet current);

/// What can be seen without running anything.
std::vector<std::string> layout_problems(const FileSet& files, const Assignment& assignment);

}  // namespace kb
