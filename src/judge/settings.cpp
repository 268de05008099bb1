#include "judge/settings.hpp"

#include <fmt/ranges.h>
#include <pwd.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <set>

namespace kb {
namespace {

fs::path xdg_directory(const char* variable, const char* under_home) {
  // The XDG specification has relative paths ignored.
  if (const char* set = std::getenv(variable); set != nullptr && *set == '/') {
    return fs::path(set) / "kernel-bench";
  }
  const char* home = std::getenv("HOME");
  if (home == nullptr || *home == '\0') {
    const passwd* user = getpwuid(getuid());
    if (user == nullptr) throw InputError("neither HOME nor {} is set", variable);
    home = user->pw_dir;
  }
  return fs::path(home) / under_home / "kernel-bench";
}

}  // namespace

fs::path default_cache_dir() { return xdg_directory("XDG_CACHE_HOME", ".cache"); }

fs::path state_dir() { return xdg_directory("XDG_STATE_HOME", ".local/state"); }

void resolve_bench(Settings& settings, const Registries& registries) {
  BenchConfig& bench = settings.bench = registries.benches.get(settings.bench_name);
  bench.checker = settings.checker.value_or(bench.checker);
  bench.scoring_scheme = settings.scoring_scheme.value_or(bench.scoring_scheme);
  bench.golden_precision = settings.golden_precision.value_or(bench.golden_precision);
  bench.guard_mode = settings.guard_mode.value_or(bench.guard_mode);
  settings.plugins = registries.plugins.names;
  settings.plugin_digest = registries.plugins.digest;
  for (const fs::path& path : registries.plugins.private_paths) {
    if (std::ranges::count(settings.also_private, path) == 0) settings.also_private.push_back(path);
  }
  registries.checkers.get(bench.checker);
  registries.schemes.get(bench.scoring_scheme);
}

Json describe(const Settings& settings) {
  const std::set cases(settings.filter.case_numbers.begin(), settings.filter.case_numbers.end());
  return {{"timed", settings.timed},
          {"plugins", settings.plugin_digest.empty() ? Json() : Json(settings.plugin_digest)},
          {"warmup", settings.warmup},
          {"repeat", settings.repeat},
          {"input_dist", settings.distribution == Distribution::uniform ? "uniform" : "normal"},
          {"eval_seed", or_null(settings.seed)},
          {"case_id", cases.empty() ? Json() : Json(fmt::format("{}", fmt::join(cases, ",")))},
          {"hidden", settings.hidden},
          {"stop_at_first_failure", settings.stops_at_first_failure},
          {"checker", settings.bench.checker},
          {"golden_precision", name_of(settings.bench.golden_precision)},
          {"torch_op_guard_mode", settings.bench.guard_mode},
          {"timeout_per_case_s", settings.case_timeout_seconds},
          {"memory_limit_gb", or_null(settings.memory_limit_gb)}};
}

}  // namespace kb
