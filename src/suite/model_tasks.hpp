#pragma once

// KernelBench's format. A task is one Python file with `Model`, `get_inputs` and `get_init_inputs`,
// and its answer is a file with `ModelNew`.

#include "suite/loader.hpp"
#include "suite/matcher.hpp"

namespace kb {

bool is_python_file(const fs::path& path);

/// "19_ReLU" gives "Relu".
std::string model_task_name(std::string_view stem);

class ModelTaskLoader final : public TaskLoader {
 public:
  std::vector<TaskSpec> list_tasks(const SuitePath& suite) const override;
  /// Takes a checkout, its directory of levels, one level or one task.
  std::optional<SuitePath> locate(const fs::path& path, const fs::path& usual) const override;
};

/// One case for each task, whose inputs are known only once `get_inputs` has run.
class ModelCaseLoader final : public CaseLoader {
 public:
  std::vector<CaseSpec> list_cases(const TaskSpec& task) const override;
};

class ModelMatcher final : public Matcher {
 public:
  std::optional<Target> match(const TaskSpec& task, const Exports& exports) const override;
  std::optional<Staging> stage(const StagingRequest& request) const override;
};

}  // namespace kb
