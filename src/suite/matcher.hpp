#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/registry.hpp"
#include "suite/spec.hpp"

namespace kb {

/// What importing a submission made callable.
struct Exports {
  /// Names under `torch.ops.cann_bench`.
  std::vector<std::string> operators;
  /// Public callables of the module `cann_bench`, classes aside.
  std::vector<std::string> functions;
  /// The ids of the tasks for which a matcher with a Staging has found something.
  std::vector<std::string> tasks;
  /// Why it has found nothing for others, by id.
  std::map<std::string, std::string> absences;
};

struct Target {
  /// For `matched` and `model`, the name is the task's id.
  enum class Place { torch_ops, module, matched, model };

  Place place = Place::module;
  std::string name;

  bool operator==(const Target&) const = default;
};

struct StagingRequest {
  std::vector<TaskSpec> tasks;
  /// As the user named it; empty if there is none.
  fs::path source;
  /// Whether the source holds tasks at its own level, so that it cannot be taken as a whole.
  bool is_among_tasks = false;
  /// Where a task's directory may hold its submission.
  std::vector<std::string> submission_paths;
};

/// The files that the candidate's worker gets, and how it finds operators in them.
struct Staging {
  fs::path directory;
  /// Files and directories below it. Without a list, all that is not the bench's.
  std::optional<std::vector<fs::path>> parts;
  /// Whether a build.sh or a wheel in it is to be installed as well.
  bool may_be_package = false;
  /// For the worker: {"models": {task id: file}}, or {"matcher": its code, "label": its name}.
  Json script;
  std::vector<std::string> warnings;
};

class Matcher {
 public:
  virtual ~Matcher() = default;
  /// What to call for this task, or nothing if the submission does not offer it.
  virtual std::optional<Target> match(const TaskSpec& task, const Exports& exports) const = 0;
  /// Nothing if submissions are `cann_bench` packages. Throws InputError.
  virtual std::optional<Staging> stage(const StagingRequest& /*request*/) const { return {}; }
};

using MatcherRegistry = Registry<std::shared_ptr<const Matcher>>;

/// Adds `cann` and `stanford`.
void add_builtin_matchers(MatcherRegistry& registry);

}  // namespace kb
