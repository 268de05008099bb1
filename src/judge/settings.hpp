#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cache/cache.hpp"
#include "judge/bench.hpp"
#include "submission/installation.hpp"

namespace kb {

/// Which tasks and cases to use. An empty member selects all.
struct Filter {
  /// A suite, a level or an operator.
  fs::path task_dir;
  /// Operator names, function names, task ids or directory names, in any case.
  std::vector<std::string> operators;
  std::vector<int> levels;
  std::vector<int64_t> case_numbers;
};

/// One of $XDG_CACHE_HOME and $XDG_STATE_HOME, with our name appended.
fs::path default_cache_dir();
fs::path state_dir();

/// What a report says about the author of a submission.
struct Labels {
  std::string agent_skill;
  std::string base_model;
  std::string harness;
};

class WarmWorkers;

struct Settings {
  Installation installation;
  std::string bench_name = "cann";
  /// Set by resolve_bench().
  BenchConfig bench;
  /// These take the place of the bench's own, if given.
  std::optional<std::string> checker;
  std::optional<std::string> scoring_scheme;
  std::optional<GoldenPrecision> golden_precision;
  std::optional<std::string> guard_mode;
  Filter filter;
  /// Empty for the installed `cann_bench`.
  fs::path source_dir;
  Labels labels;
  /// Files or modules, as given to --plugin, and a digest of their code. Set by resolve_bench().
  std::vector<std::string> plugins;
  std::string plugin_digest;

  /// "cpu", "npu" or "cuda". Empty for the NPU if there is one, else the CPU.
  std::string device;
  /// Empty for all healthy cards.
  std::vector<int> device_ids;
  /// Without it, 1 when timing and 2 otherwise.
  std::optional<int> processes_per_card;
  /// "kernel_details", "trace_view" or "msprof_summary".
  std::string profile_strategy = "kernel_details";
  /// "Level1" or "Level2".
  std::string profiler_level = "Level1";
  bool boosts_frequency = true;
  /// On a cluster with several kinds of node, a part of the name of the one to use.
  std::string ray_hardware;

  bool timed = true;
  int warmup = 3;
  int repeat = 5;
  Distribution distribution = Distribution::uniform;
  /// A public seed, or -1 for a fresh secret key. Without it, the installation's key is used.
  std::optional<int64_t> seed;
  /// In place of the one that `seed` stands for, where several machines must draw alike.
  std::optional<Digest> key;
  /// Unseen cases to draw for each operator.
  int hidden = 0;
  /// The cases after the candidate's first failure are then not run, and count as failed.
  bool stops_at_first_failure = false;

  bool sandboxed = true;
  double case_timeout_seconds = 300;
  double build_timeout_seconds = 600;
  /// For the candidate and the build. Without it, half of what the machine has free.
  std::optional<double> memory_limit_gb;

  fs::path cache_dir = default_cache_dir();
  double cache_size_gb = 10;
  /// Where results that depend on the key go instead, if that key will not be used for long.
  fs::path reference_cache_dir;
  /// Set on the nodes of a cluster.
  ShareEntry share;
  fs::path reports_dir = "reports";
  bool resume = false;
  /// More that a submission must not read, such as a service's data.
  std::vector<fs::path> also_private;
  /// Where workers come from when many evaluations follow one another. May be null.
  std::shared_ptr<WarmWorkers> warm_workers;
};

/// Looks up the bench and lays the overrides over it. Throws InputError for an unknown name.
void resolve_bench(Settings& settings, const Registries& registries);

/// The settings that verdicts and times depend on, as scalars by name.
Json describe(const Settings& settings);

}  // namespace kb
