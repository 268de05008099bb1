#pragma once

#include <optional>
#include <string>
#include <vector>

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

struct Settings {
  Installation installation;
  std::string bench_name = "cann";
  BenchConfig bench;
  Filter filter;
  /// Empty for the installed `cann_bench`.
  fs::path source_dir;

  bool timed = true;
  int warmup = 3;
  int repeat = 5;
  Distribution distribution = Distribution::uniform;
  /// A public seed, or -1 for a fresh secret key. Without it, the installation's key is used.
  std::optional<int64_t> seed;
  /// Unseen cases to draw for each operator.
  int hidden = 0;

  bool sandboxed = true;
  /// "block", "warn" or "off".
  std::string guard_mode = "block";
  double case_timeout_seconds = 300;
  double build_timeout_seconds = 600;
  /// For the candidate and the build. Without it, half of what the machine has free.
  std::optional<double> memory_limit_gb;

  fs::path cache_dir = default_cache_dir();
  double cache_size_gb = 10;
  fs::path reports_dir = "reports";
  bool resume = false;
};

/// The settings that verdicts and times depend on, as scalars by name.
Json describe(const Settings& settings);

}  // namespace kb
