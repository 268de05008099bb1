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

class ModelFileLoader final : public GoldenLoader {
 public:
  GoldenSource locate(const TaskSpec& task) const override {
    return {fs::absolute(task.directory), {"Model"}, {{"model", true}}};
  }
};

/// KernelBench's rules allow PyTorch's operators, and its speed-ups are over PyTorch as it is.
BenchConfig kernelbench_config() {
  return {.description = "KernelBench: PyTorch models, each answered by a ModelNew",
          .task_dir = "bench_lab/stanford_bench/KernelBench/KernelBench",
          .task_loader = "stanford",
          .case_loader = "stanford",
          .golden_loader = "stanford",
          .matcher = "stanford",
          .checker = "allclose",
          .scoring_scheme = "stanford",
          .golden_precision = GoldenPrecision::native_npu,
          .guard_mode = "off",
          .caps_baseline = false};
}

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
  registries.golden_loaders.add("stanford", std::make_shared<ModelFileLoader>());
  for (const char* name : {"stanford", "kernelbench"}) {
    registries.benches.add(name, kernelbench_config());
  }
  return registries;
}

}  // namespace kb
