#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "accuracy/checker.hpp"
#include "scoring/scheme.hpp"
#include "suite/loader.hpp"
#include "suite/matcher.hpp"

namespace kb {

/// How the truth is computed.
enum class GoldenPrecision {
  /// On float inputs widened to float64.
  fp64_cpu,
  /// In the case's own dtypes.
  native_cpu,
  /// Likewise, on the device under test.
  native_npu,
};

const std::map<std::string, GoldenPrecision>& golden_precisions();
std::string name_of(GoldenPrecision precision);

/// Where the reference worker finds a task's golden and hooks.
struct GoldenSource {
  /// For a Python golden loader, the task's directory.
  fs::path file;
  /// Tried in order.
  std::vector<std::string> names;
  /// Null for the functions of `file`. {"model": true} for a task of KernelBench. For a Python
  /// golden loader, {"part": its code, "label": its name}.
  Json script;
};

/// For PyTorch's generators while a golden or a candidate that has a script is built, and before
/// each call, so that both draw the same weights and dropout masks.
inline constexpr uint64_t public_model_seed = 42;

class GoldenLoader {
 public:
  virtual ~GoldenLoader() = default;
  virtual GoldenSource locate(const TaskSpec& task) const = 0;
};

/// A bench is a choice of components, by their names in the registries.
struct BenchConfig {
  std::string description;
  /// The suite that is used without --task-dir.
  fs::path task_dir = "tasks";
  std::string task_loader = "cann";
  std::string case_loader = "cann";
  std::string golden_loader = "cann";
  std::string matcher = "cann";
  std::string checker = "relative_error";
  std::string scoring_scheme = "cann";
  GoldenPrecision golden_precision = GoldenPrecision::fp64_cpu;
  /// "block", "warn" or "off".
  std::string guard_mode = "block";
  /// A task's own thresholds take precedence.
  std::map<std::string, double> thresholds;
  /// Whether a measured baseline counts as at most baseline_cap_us().
  bool caps_baseline = true;
  /// Where a task's directory may hold its submission, for a Python matcher.
  std::vector<std::string> submission_paths;
};

/// What an evaluation must know of the plugins that filled its registries.
struct LoadedPlugins {
  /// As --plugin takes them, with files made absolute.
  std::vector<std::string> names;
  /// Their code and what lies beside it, which may well hold goldens.
  std::vector<fs::path> private_paths;
  /// Of their code; empty if there is none.
  std::string digest;
};

struct Registries {
  Registry<BenchConfig> benches{"bench"};
  TaskLoaderRegistry task_loaders{"task loader"};
  CaseLoaderRegistry case_loaders{"case loader"};
  Registry<std::shared_ptr<const GoldenLoader>> golden_loaders{"golden loader"};
  MatcherRegistry matchers{"matcher"};
  CheckerRegistry checkers{"checker"};
  SchemeRegistry schemes{"scoring scheme"};
  LoadedPlugins plugins;
};

Registries builtin_registries();

}  // namespace kb
