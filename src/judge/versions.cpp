#include "judge/versions.hpp"

#include <algorithm>
#include <set>

#include "judge/reference.hpp"

namespace kb {
namespace {

bool affects_verdicts(const fs::path& name) { return name.extension() != ".md"; }

}  // namespace

std::string tasks_version(const Selection& selection, const Settings& settings) {
  Digest digest;
  for (const SelectedTask& task : selection.tasks) {
    digest.add(task.spec.id);
    const fs::path& directory = task.spec.directory;
    std::set<fs::path> files;
    std::ranges::move(task_files(directory, affects_verdicts), std::inserter(files, files.end()));
    std::ranges::move(golden_files(directory, settings), std::inserter(files, files.end()));
    for (const fs::path& file : files) {
      digest.add(file.lexically_relative(directory).native()).add_file(file);
    }
  }
  return digest.hex().substr(0, 12);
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
