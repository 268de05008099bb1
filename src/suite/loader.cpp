#include "suite/loader.hpp"

#include "suite/cases.hpp"
#include "suite/discovery.hpp"
#include "suite/model_tasks.hpp"
#include "suite/proto.hpp"

namespace kb {
namespace {

bool has_cases(const Listing& listing) {
  return listing.names.contains("cases.yaml") || listing.names.contains("cases.csv");
}

/// Incomplete and unreadable directories count, so that they are reported instead of skipped.
bool may_be_task(const Listing& listing) {
  return listing.error || listing.names.contains("proto.yaml") ||
         (listing.names.contains("golden.py") && has_cases(listing));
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
    const fs::path yaml = task.directory / "cases.yaml";
    // A dangling link is a broken cases.yaml, not a reason to read the other file.
    std::error_code absent;
    if (fs::exists(fs::symlink_status(yaml, absent))) return read_yaml_cases(task, yaml);
    return read_csv_cases(task, task.directory / "cases.csv");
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
