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
};

struct Target {
  enum class Place { torch_ops, module };

  Place place = Place::module;
  std::string name;

  bool operator==(const Target&) const = default;
};

class Matcher {
 public:
  virtual ~Matcher() = default;
  /// What to call for this task, or nothing if the submission does not offer it.
  virtual std::optional<Target> match(const TaskSpec& task, const Exports& exports) const = 0;
};

using MatcherRegistry = Registry<std::shared_ptr<const Matcher>>;

/// Adds `cann`.
void add_builtin_matchers(MatcherRegistry& registry);

}  // namespace kb
