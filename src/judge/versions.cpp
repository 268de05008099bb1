#include "judge/versions.hpp"

#include <algorithm>
#include <set>

#include "judge/reference.hpp"

namespace kb {
namespace {

bool affects_verdicts(const fs::path& name) { return name.extension() != ".md"; }

void add_task_files(Digest& digest, const TaskSpec& task, const Settings& settings) {
  digest.add(task.id);
  std::set<fs::path> files;
  std::ranges::move(task_files(task.directory, affects_verdicts),
                    std::inserter(files, files.end()));
  std::ranges::move(golden_files(task.directory, settings), std::inserter(files, files.end()));
  for (const fs::path& file : files) {
    digest.add(file.lexically_relative(task.directory).native()).add_file(file);
  }
}

std::string short_hex(const Digest& digest) { return digest.hex().substr(0, 12); }

}  // namespace

std::string tasks_version(const Selection& selection, const Settings& settings) {
  Digest digest;
  for (const SelectedTask& task : selection.tasks) {
    add_task_files(digest, task.spec, settings);
    if (!task.spec.definition_digest.empty()) digest.add(task.spec.definition_digest);
  }
  return short_hex(digest);
}

Json describe_suite(const Selection& selection, const Settings& settings,
                    const fs::path& metadata_file) {
  Digest digest;
  std::map<std::string, int> levels;
  std::map<std::string, int> categories;
  for (const TaskSpec& task : selection.suite) {
    add_task_files(digest, task, settings);
    if (!task.definition.is_null()) digest.add(to_text(task.definition));
    ++levels[std::to_string(task.level)];
    ++categories[task.category];
  }
  return {{"version", short_hex(digest)},
          {"anchors_version",
           metadata_file.empty() ? Json() : Json(short_hex(Digest().add_file(metadata_file)))},
          {"levels", levels},
          {"categories", categories}};
}

std::string installed_digest(const std::vector<fs::path>& paths) {
  std::set<fs::path> files;
  for (const fs::path& path : paths) {
    if (!fs::is_directory(path)) files.insert(path);
    std::error_code no_directory;
    for (const auto& item : fs::recursive_directory_iterator(path, no_directory)) {
      if (item.is_regular_file() && item.path().extension() != ".pyc") files.insert(item);
    }
  }
  Digest digest;
  for (const fs::path& file : files) digest.add(file.native()).add_file(file);
  return digest.hex();
}

}  // namespace kb
