#include "submission/layout_hint.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "submission/source.hpp"

namespace kb {
namespace {

// As far as csrc/ops/<operator>/op_kernel.
constexpr int levels_searched_above = 4;
constexpr size_t most_entries_searched = 1000;
constexpr size_t most_places_named = 3;

constexpr const char* kernelbench_hint =
    "an answer to a KernelBench task needs --bench-name stanford";

std::vector<fs::path> entries_of(const fs::path& directory) {
  std::vector<fs::path> entries;
  std::error_code unreadable;
  for (fs::directory_iterator item(directory, unreadable), end;
       item != end && entries.size() < most_entries_searched; item.increment(unreadable)) {
    entries.push_back(*item);
  }
  std::ranges::sort(entries);
  return entries;
}

std::string hint_from_above(const fs::path& path) {
  fs::path above = fs::canonical(path);
  for (int level = 0; level < levels_searched_above; ++level) {
    above = above.parent_path();
    if (Source::is_package(above)) return "did you mean " + above.string() + "?";
  }
  return {};
}

std::string hint_from_below(const fs::path& directory) {
  std::vector<std::string> found;
  for (const fs::path& entry : entries_of(directory)) {
    if (found.size() < most_places_named && Source::is_package(entry)) found.push_back(entry);
  }
  return found.empty() ? "" : "did you mean " + join(found, " or ") + "?";
}

std::string hint_for_file(const fs::path& file) {
  const std::string extension = to_lower(file.extension().native());
  for (const char* archive : {".zip", ".tar", ".gz", ".tgz", ".xz", ".7z", ".rar"}) {
    if (extension == archive) return "unpack it, and name the directory that has the build.sh";
  }
  if (std::string hint = hint_from_above(file); !hint.empty()) return hint;
  if (extension == ".whl") return "put the wheel into DIR/dist/, and name DIR";
  return extension == ".py" ? kernelbench_hint : "";
}

std::string hint_for_directory(const fs::path& directory) {
  bool has_wheel = false;
  for (const fs::path& entry : entries_of(directory)) {
    const std::string name = entry.filename();
    const std::string lower = to_lower(name);
    // Notepad adds the extension, and Explorer hides it.
    if ((lower == "build.sh" && name != lower) || lower == "build.sh.txt") {
      return fmt::format("rename {} to build.sh", name);
    }
    if (name == "proto.yaml") return "this is a task, which goes after --task-dir";
    if (name == "ai_op.py") return kernelbench_hint;
    has_wheel |= lower.ends_with(".whl");
  }
  for (const auto guess : {hint_from_below, hint_from_above}) {
    if (std::string hint = guess(directory); !hint.empty()) return hint;
  }
  return has_wheel ? "move the wheel into dist/" : "";
}

}  // namespace

std::string explain_bad_layout(const fs::path& path) {
  const bool is_directory = fs::is_directory(path);
  const std::string hint = is_directory ? hint_for_directory(path) : hint_for_file(path);
  return fmt::format("{}: {}{}{}", path.string(),
                     is_directory ? "a submission needs a build.sh or a dist/cann_bench*.whl"
                                  : "the submission is not a directory",
                     hint.empty() ? "" : "; ", hint);
}

}  // namespace kb
