#include "suite/loader.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "suite/cases.hpp"
#include "suite/cases_copy.hpp"
#include "suite/discovery.hpp"
#include "suite/model_tasks.hpp"
#include "suite/proto.hpp"

namespace kb {
namespace {

bool has_cases(const Listing& listing) {
  return listing.names.contains("cases.yaml") || listing.names.contains("cases.csv");
}

/// The file that stands where `name` is missing, as Windows or habit may name it; else empty.
std::string misnamed(const Listing& listing, const std::string& name) {
  if (listing.names.contains(name)) return "";
  const fs::path right = name;
  const auto found = std::ranges::find_if(listing.names, [&](const std::string& other) {
    fs::path lower = to_lower(other);
    if (lower.extension() == ".yml") lower.replace_extension(".yaml");
    return lower == right || lower == name + ".txt" || lower == name + right.extension().string();
  });
  return found == listing.names.end() ? "" : *found;
}

/// Incomplete, misnamed and unreadable ones count, so that they are reported instead of skipped.
bool may_be_task(const Listing& listing) {
  const auto has = [&](const std::string& name) {
    return listing.names.contains(name) || !misnamed(listing, name).empty();
  };
  return listing.error || listing.names.contains("proto.yaml") ||
         (has("golden.py") && (has("proto.yaml") || has("cases.yaml") || has("cases.csv")));
}

/// Throws InputError for a file that the task cannot do without.
void check_file_names(const Listing& listing, TaskSpec& task) {
  for (const std::string name :
       {"proto.yaml", "golden.py", "cases.yaml", "cases.csv", "space.yaml", "desc.md"}) {
    const std::string found = misnamed(listing, name);
    if (found.empty()) continue;
    std::string problem = fmt::format("{}: is not read under this name; rename it to {}",
                                      (listing.directory / found).string(), name);
    const bool is_optional = name == "space.yaml" || name == "desc.md" ||
                             (name == "cases.csv" && listing.names.contains("cases.yaml"));
    if (!is_optional) throw InputError("{}", problem);
    task.warnings.push_back(std::move(problem));
  }
}

TaskSpec read_task(const Listing& listing, const fs::path& root) {
  const fs::path& directory = listing.directory;
  TaskSpec task{.id = directory.lexically_relative(root),
                .directory = directory,
                .name = directory.filename(),
                .function_name = directory.filename()};
  try {
    if (listing.error) {
      throw InputError("{}: cannot list the directory: {}", directory.string(),
                       listing.error.message());
    }
    check_file_names(listing, task);
    read_proto(directory / "proto.yaml", task);
    std::error_code unreadable;
    if (!fs::is_regular_file(directory / "golden.py", unreadable)) {
      throw InputError("{}: the task has no golden.py", directory.string());
    }
    if (!has_cases(listing)) {
      throw InputError("{}: the task has neither cases.yaml nor cases.csv", directory.string());
    }
  } catch (const InputError& error) {
    task.error = error.what();
  }
  return task;
}

class CannTaskLoader : public TaskLoader {
 public:
  std::vector<TaskSpec> list_tasks(const SuitePath& suite) const override {
    const fs::path root = plain_path(suite.root);
    const fs::path top = plain_path(root / suite.filter);
    std::vector<TaskSpec> tasks;
    std::error_code unreadable;
    if (!fs::is_directory(top, unreadable) && unreadable != std::errc::permission_denied) {
      return tasks;
    }
    for (const Listing& listing : list_tree(top)) {
      if (may_be_task(listing)) tasks.push_back(read_task(listing, root));
    }
    return tasks;
  }
};

class CannCaseLoader : public CaseLoader {
 public:
  std::vector<CaseSpec> list_cases(const TaskSpec& task) const override {
    if (!task.error.empty()) throw InputError("{}", task.error);
    if (has_yaml(task)) return read_yaml_cases(task, task.directory / "cases.yaml");
    return read_csv_cases(task, task.directory / "cases.csv");
  }

  std::vector<std::vector<CaseSpec>> list_all_cases(std::span<TaskSpec> tasks) const override {
    std::vector<std::vector<CaseSpec>> cases = CaseLoader::list_all_cases(tasks);
    for (size_t i = 0; i < tasks.size(); ++i) {
      if (!tasks[i].error.empty() || !has_yaml(tasks[i])) continue;
      if (std::optional<std::string> warning = unread_csv_warning(tasks[i], cases[i])) {
        tasks[i].warnings.push_back(std::move(*warning));
      }
    }
    return cases;
  }

 private:
  /// A dangling link is a broken cases.yaml, not a reason to read the other file.
  static bool has_yaml(const TaskSpec& task) {
    std::error_code absent;
    return fs::exists(fs::symlink_status(task.directory / "cases.yaml", absent));
  }
};

}  // namespace

SuitePath locate_suite(const fs::path& directory) {
  std::error_code error;
  if (!fs::is_directory(directory, error)) {
    throw InputError("{}: {}", directory.string(), error ? error.message() : "not a directory");
  }
  const fs::path path = plain_path(directory);
  fs::path root;
  for (fs::path above = path; above.has_filename(); above = above.parent_path()) {
    if (above.filename() == "tasks") {
      root = above;
      break;
    }
    if (root.empty() && above.parent_path().filename() == "bench_lab") root = above;
  }
  if (root.empty() || root == path) return {path, ""};
  return {root, path.lexically_relative(root)};
}

void add_builtin_loaders(TaskLoaderRegistry& tasks, CaseLoaderRegistry& cases) {
  tasks.add("cann", std::make_shared<CannTaskLoader>());
  cases.add("cann", std::make_shared<CannCaseLoader>());
  tasks.add("stanford", std::make_shared<ModelTaskLoader>());
  cases.add("stanford", std::make_shared<ModelCaseLoader>());
}

}  // namespace kb
