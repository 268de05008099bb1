#include "pipeline/file_set.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "report/escape.hpp"
#include "submission/source.hpp"

namespace kb {

std::string problem_with_path(std::string_view path) {
  constexpr size_t longest_path = 200;
  if (path.size() > longest_path) return fmt::format("is longer than {} bytes", longest_path);
  if (printable(path) != path || path.find_first_of("\n\t\\") != std::string_view::npos) {
    return "holds a control character or a backslash";
  }
  fs::path reached;
  for (const std::string_view part : split(path, '/')) {
    if (part.empty() || part == "." || part == "..") return "is not a path inside the submission";
    reached /= part;
    if (is_leftover(reached)) return "is where the build puts its own files";
  }
  return {};
}

FileSet read_file_set(const fs::path& directory, std::vector<std::string>& problems) {
  FileSet files;
  size_t entries = 0;
  size_t bytes = 0;
  for (fs::recursive_directory_iterator item(directory), end; item != end; ++item) {
    const fs::path relative = item->path().lexically_relative(directory);
    const fs::file_status status = item->symlink_status();
    if (is_leftover(relative)) {
      item.disable_recursion_pending();
      continue;
    }
    if (fs::is_regular_file(status)) bytes += item->file_size();
    if (++entries > most_submitted_files || bytes > most_submitted_bytes) {
      problems.push_back(fmt::format("a submission may hold at most {} files and {} MiB",
                                     most_submitted_files, most_submitted_bytes >> 20));
      return {};
    }
    std::string problem = problem_with_path(relative.native());
    if (fs::is_symlink(status) || fs::is_other(status)) problem = "is a link or a special file";
    if (!problem.empty()) {
      problems.push_back(fmt::format("'{:.200}' {}", relative.string(), problem));
      item.disable_recursion_pending();
    } else if (fs::is_regular_file(status)) {
      files[relative] = {read_file(item->path()),
                         (status.permissions() & fs::perms::owner_exec) != fs::perms::none};
    }
  }
  return files;
}

FileSet read_file_set(const fs::path& directory) {
  std::vector<std::string> problems;
  FileSet files = read_file_set(directory, problems);
  if (!problems.empty()) throw InputError("{}: {}", directory.string(), join(problems, "; "));
  return files;
}

void write_file_set(const fs::path& directory, const FileSet& files) {
  fs::remove_all(directory);
  fs::create_directories(directory);
  for (const auto& [path, file] : files) {
    write_file(directory / path, file.content);
    if (file.is_executable) {
      fs::permissions(directory / path, fs::perms::owner_exec, fs::perm_options::add);
    }
  }
}

}  // namespace kb
