#include "submission/run_package.hpp"

#include <fnmatch.h>
#include <sys/utsname.h>

#include <algorithm>
#include <ranges>

#include "base/failure.hpp"
#include "base/variables.hpp"
#include "submission/script.hpp"

namespace kb {
namespace {

using Variables = std::map<std::string, std::string>;

constexpr double package_seconds = 120;
// Linux refuses to start a program with a variable of over 128 KiB.
constexpr size_t most_exported_bytes = 32 << 10;
constexpr size_t most_vendors = 16;
constexpr size_t package_log_lines = 20;

// A package that ignores --install-path goes by the variables.
constexpr const char* install_script = R"(
export ASCEND_OPP_PATH=$2 ASCEND_CUSTOM_OPP_PATH=$2
"$1" --quiet --install-path="$2" && exit
status=$?
[[ $("$1" --help 2>&1) == *--force* ]] || exit $status
"$1" --quiet --install-path="$2" --force)";

constexpr const char* exports_script = R"(
env -0
printf '\0'
for file in "$1"/vendors/*/bin/set_env.bash; do
  if [[ -f $file ]]; then source "$file" &>/dev/null; fi
done
command -p env -0)";

// These would choose the worker's card, its profiler or the code that it starts with.
constexpr std::string_view reserved_variables =
    "PATH HOME TMPDIR LD_* GLIBC_* PYTHON* TORCH* ASCEND_* KERNEL_BENCH_*";

bool is_reserved_variable(const std::string& name) {
  if (name == "LD_LIBRARY_PATH" || name == "ASCEND_CUSTOM_OPP_PATH") return false;
  return std::ranges::any_of(split(reserved_variables, ' '), [&](std::string_view pattern) {
    return fnmatch(std::string(pattern).c_str(), name.c_str(), 0) == 0;
  });
}

/// `listing` is the environment before the scripts, an empty entry, and the one after them.
InstalledPackage read_exports(std::string_view listing) {
  const std::vector<std::string_view> entries = split(listing, '\0');
  const auto gap = std::ranges::find(entries, std::string_view());
  InstalledPackage installed;
  std::vector<std::string> ignored;
  size_t bytes = 0;
  for (const std::string_view entry : std::ranges::subrange(gap, entries.end())) {
    const size_t equals = entry.find('=');
    if (equals == std::string_view::npos || std::find(entries.begin(), gap, entry) != gap) continue;
    const std::string name(entry.substr(0, equals));
    if (name == "_" || name == "SHLVL" || name == "PWD" || name == "OLDPWD") continue;
    bytes += entry.size();
    if (bytes > most_exported_bytes) {
      throw CaseError(Fault::candidate, "the .run package's set_env.bash exports over {} KiB",
                      most_exported_bytes >> 10);
    }
    if (is_reserved_variable(name)) {
      ignored.push_back(name);
    } else {
      installed.environment[name] = entry.substr(equals + 1);
    }
  }
  if (!ignored.empty()) {
    std::ranges::sort(ignored);
    installed.warnings.push_back("the .run package's set_env.bash may not set " + join(ignored));
  }
  return installed;
}

bool is_plain_directory(const fs::path& path) {
  std::error_code unreachable;
  return fs::is_directory(fs::symlink_status(path, unreachable));
}

std::vector<fs::path> installed_vendors(const fs::path& opp) {
  std::vector<fs::path> vendors;
  if (!is_plain_directory(opp / "vendors")) return vendors;
  std::error_code unreadable;
  for (const auto& item : fs::directory_iterator(opp / "vendors", unreadable)) {
    if (is_plain_directory(item)) vendors.push_back(item);
    if (vendors.size() > most_vendors) {
      throw CaseError(Fault::candidate, "the .run package installed over {} vendors", most_vendors);
    }
  }
  std::ranges::sort(vendors);
  return vendors;
}

/// Drops repeats, and the empty entries that would stand for the working directory.
void prepend_directories(Variables& variables, const char* name, std::vector<std::string> first) {
  const std::string rest = variables.contains(name) ? variables[name] : environment_variable(name);
  for (const std::string_view entry : split(rest, ':')) {
    if (!entry.empty() && std::ranges::count(first, entry) == 0) first.emplace_back(entry);
  }
  variables[name] = join(first, ":");
}

void add_search_paths(Variables& variables, const std::vector<fs::path>& vendors) {
  utsname system{};
  uname(&system);
  std::vector<std::string> libraries;
  for (const fs::path& vendor : vendors) {
    const fs::path tiling = vendor / "op_impl/ai_core/tbe/op_tiling";
    for (const fs::path& path :
         {vendor / "op_api/lib", tiling, tiling / "lib/linux" / system.machine}) {
      if (is_plain_directory(path)) libraries.push_back(path);
    }
  }
  prepend_directories(variables, "ASCEND_CUSTOM_OPP_PATH", {vendors.begin(), vendors.end()});
  prepend_directories(variables, "LD_LIBRARY_PATH", libraries);
}

}  // namespace

fs::path find_run_package(const fs::path& directory) {
  fs::path first;
  if (!is_plain_directory(directory / "dist")) return first;
  std::error_code unreadable;
  for (const auto& item : fs::directory_iterator(directory / "dist", unreadable)) {
    const fs::path& path = item.path();
    if (path.filename().native().starts_with("cann_bench") && path.extension() == ".run" &&
        fs::is_regular_file(item.symlink_status()) && (first.empty() || path < first)) {
      first = path;
    }
  }
  return first;
}

InstalledPackage install_run_package(std::string_view package, const fs::path& site, Launch shell,
                                     std::string& log) {
  const fs::path opp = site / private_opp;
  if (fs::exists(opp)) {
    throw CaseError(Fault::candidate, "the wheel holds {}, which is the .run package's place",
                    private_opp);
  }
  fs::create_directory(opp);
  const TemporaryDirectory scratch;
  const fs::path installer = scratch.path() / "cann_bench.run";
  write_file(installer, package);
  fs::permissions(installer, fs::perms::owner_all);

  const std::string bash = shell.arguments.front();
  shell.directory = scratch.path();
  shell.confinement.writable = {scratch.path(), opp};
  shell.arguments = {bash, "-c", install_script, "install", installer, opp};
  const size_t log_start = log.size();
  try {
    run_script("the .run package", shell, package_seconds, log);
  } catch (const CaseError& error) {
    throw CaseError(error.failure().fault, "{}\n{}", error.what(),
                    last_lines(std::string_view(log).substr(log_start), package_log_lines));
  }

  std::string listing;
  shell.arguments = {bash, "-c", exports_script, "exports", opp};
  run_script("the .run package's set_env.bash", shell, package_seconds, listing);
  InstalledPackage installed = read_exports(listing);

  const std::vector<fs::path> vendors = installed_vendors(opp);
  if (vendors.empty()) {
    installed.warnings.emplace_back("the .run package installed nothing under vendors/");
  } else {
    add_search_paths(installed.environment, vendors);
  }
  return installed;
}

}  // namespace kb
