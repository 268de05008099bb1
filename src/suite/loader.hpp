#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/registry.hpp"
#include "suite/spec.hpp"

namespace kb {

/// A bench root, and the part of it that was asked for.
struct SuitePath {
  fs::path root;
  /// A task id or a prefix of whole components; empty for all.
  std::string filter;
};

/// Splits an existing directory: the root is its nearest ancestor-or-self named `tasks`, else
/// `bench_lab/<suite>`, else the directory itself.
SuitePath locate_suite(const fs::path& directory);

class TaskLoader {
 public:
  virtual ~TaskLoader() = default;
  /// In order of path. A task that cannot be read is listed with its `error`.
  virtual std::vector<TaskSpec> list_tasks(const SuitePath& suite) const = 0;
  /// Splits the path that the user gave, if locate_suite() will not do. `usual` is the bench's own
  /// root, if that exists.
  virtual std::optional<SuitePath> locate(const fs::path& /*path*/,
                                          const fs::path& /*usual*/) const {
    return std::nullopt;
  }
};

class CaseLoader {
 public:
  virtual ~CaseLoader() = default;
  /// In file order. A malformed case is listed with its `error`; a file that cannot be read as a
  /// whole throws InputError.
  virtual std::vector<CaseSpec> list_cases(const TaskSpec& task) const = 0;
  /// The cases of each task. One whose cases cannot be read gets an `error`.
  virtual std::vector<std::vector<CaseSpec>> list_all_cases(std::span<TaskSpec> tasks) const {
    std::vector<std::vector<CaseSpec>> cases(tasks.size());
    for (size_t i = 0; i < tasks.size(); ++i) {
      try {
        if (tasks[i].error.empty()) cases[i] = list_cases(tasks[i]);
      } catch (const InputError& error) {
        tasks[i].error = error.what();
      }
    }
    return cases;
  }
};

using TaskLoaderRegistry = Registry<std::shared_ptr<const TaskLoader>>;
using CaseLoaderRegistry = Registry<std::shared_ptr<const CaseLoader>>;

/// Adds `cann` and `stanford` to both.
void add_builtin_loaders(TaskLoaderRegistry& tasks, CaseLoaderRegistry& cases);

}  // namespace kb
