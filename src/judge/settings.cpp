#include "judge/settings.hpp"

#include <pwd.h>
#include <unistd.h>

#include <cstdlib>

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

Json describe(const Settings& settings) {
  return {{"timed", settings.timed},
          {"warmup", settings.warmup},
          {"repeat", settings.repeat},
          {"input_dist", settings.distribution == Distribution::uniform ? "uniform" : "normal"},
          {"eval_seed", or_null(settings.seed)},
          {"hidden", settings.hidden},
          {"checker", settings.bench.checker},
          {"golden_precision", name_of(settings.bench.golden_precision)},
          {"torch_op_guard_mode", settings.guard_mode},
          {"timeout_per_case_s", settings.case_timeout_seconds},
          {"memory_limit_gb", or_null(settings.memory_limit_gb)}};
}

}  // namespace kb
