#include "tools/doctor_probe.hpp"

#include <algorithm>

#include "device/cpu.hpp"
#include "judge/evaluation.hpp"
#include "process/interrupt.hpp"

namespace kb {
namespace {

constexpr const char* probe_proto = R"(operator:
  name: Probe
  schema: "probe(Tensor x) -> Tensor y"
  inputs: [{name: x}]
  outputs: [{name: y}]
)";

constexpr const char* probe_golden = "def probe(x):\n    return x.clone()\n";

constexpr const char* probe_package = R"(import torch

def probe(x):
    y = torch.empty_like(x)
    if x.device.type == "npu":
        import torch_npu
        torch_npu.copy_memory_(y, x)
    else:
        y.copy_(x)
    return y
)";

constexpr const char* probe_build =
    "mkdir dist && python3 -m zipfile -c dist/cann_bench-0-py3-none-any.whl cann_bench\n";

class UnwatchedProbe final : public Progress {
  void note(std::string_view /*text*/) override {}
  void planned(size_t /*cases*/) override {}
  void finished(const CaseRecord& /*record*/) override {}
};

std::string probe_cases(size_t count) {
  std::string text = "cases:\n";
  for (size_t number = 1; number <= count; ++number) {
    text +=
        fmt::format("  - {{case_id: {}, input_shape: [[512, 512]], dtype: [float32]}}\n", number);
  }
  return text;
}

}  // namespace

const CaseRecord* ProbeRun::success_on(const std::string& device) const {
  for (const OperatorRecord& result : run.operators) {
    for (const CaseRecord& item : result.cases) {
      if (item.device == device && !item.failure && (item.timing || !run.timed)) return &item;
    }
  }
  return nullptr;
}

std::string ProbeRun::cause() const {
  if (!error.empty()) return error;
  std::vector<std::string> causes = run.warnings;
  const auto add = [&](const std::string& cause) {
    const auto is_repeated = [&](const std::string& told) { return cause.ends_with(told); };
    if (std::ranges::none_of(causes, is_repeated)) causes.push_back(cause);
  };
  for (const OperatorRecord& result : run.operators) {
    if (!result.compilation_error.empty()) return result.compilation_error;
    for (const CaseRecord& item : result.cases) {
      if (item.failure) {
        add(item.failure->message);
      } else if (item.timing_failure && !item.timing) {
        add("it passed, but was not timed: " + item.timing_failure->message);
      }
    }
  }
  return join(causes, "\n");
}

DoctorsProbe::DoctorsProbe(const Registries& registries) : registries_(registries) {
  const fs::path& home = home_.path();
  write_file(home / "tasks/probe/proto.yaml", probe_proto);
  write_file(home / "tasks/probe/golden.py", probe_golden);
  write_file(home / "submission/cann_bench/__init__.py", probe_package);
  write_file(home / "submission/build.sh", probe_build);
  // Measuring a CPU's peaks takes seconds, and cannot fail. On a card, anchors are part of the
  // test.
  write_file(home / "tasks/metadata" / (cpu_hardware_id() + ".json"),
             R"({"probe": {"1": {"baseline_perf_us": 10, "t_hw_us": 0.01}}})");
}

Settings DoctorsProbe::aimed(Settings settings) const {
  const fs::path& home = home_.path();
  settings.filter = {.task_dir = home / "tasks"};
  settings.source_dir = home / "submission";
  settings.cache_dir = home / "cache";
  settings.reports_dir = home / "reports";
  settings.seed = 0;
  // The guard is set up, and lets the copy through.
  settings.guard_mode = "warn";
  resolve_bench(settings, registries_);
  return settings;
}

ProbeRun DoctorsProbe::run(Settings settings) const {
  write_file(home_.path() / "tasks/probe/cases.yaml",
             probe_cases(std::max<size_t>(1, settings.device_ids.size())));
  ProbeRun outcome;
  try {
    UnwatchedProbe progress;
    outcome.run = evaluate(aimed(std::move(settings)), registries_, progress).run;
  } catch (const std::exception& error) {
    outcome.error = error.what();
  }
  if (interrupted()) throw std::runtime_error("interrupted");
  return outcome;
}

}  // namespace kb
