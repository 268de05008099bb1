#include "judge/bench.hpp"

#include <algorithm>

namespace kb {
namespace {

class GoldenFileLoader final : public GoldenLoader {
 public:
  GoldenSource locate(const TaskSpec& task) const override {
    return {fs::absolute(task.directory) / "golden.py", {task.function_name, to_lower(task.name)}};
  }
};

}  // namespace

const std::map<std::string, GoldenPrecision>& golden_precisions() {
  static const std::map<std::string, GoldenPrecision> by_name{
      {"fp64_cpu", GoldenPrecision::fp64_cpu},
      {"native_cpu", GoldenPrecision::native_cpu},
      {"native_npu", GoldenPrecision::native_npu}};
  return by_name;
}

std::string name_of(GoldenPrecision precision) {
  return std::ranges::find_if(golden_precisions(),
                              [&](const auto& entry) { return entry.second == precision; })
      ->first;
}

Registries builtin_registries() {
  Registries registries;
  add_builtin_loaders(registries.task_loaders, registries.case_loaders);
  add_builtin_matchers(registries.matchers);
  add_builtin_checkers(registries.checkers);
  add_builtin_schemes(registries.schemes);
  registries.golden_loaders.add("cann", std::make_shared<GoldenFileLoader>());
  registries.benches.add("cann", {.description = "Operators in the CANN Bench task format"});
  return registries;
}

}  // namespace kb
