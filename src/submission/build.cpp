#include "submission/build.hpp"

#include "base/variables.hpp"
#include "submission/build_key.hpp"
#include "submission/diagnostics.hpp"
#include "submission/run_package.hpp"
#include "submission/script.hpp"
#include "submission/wheel.hpp"

namespace kb {
namespace {

/// What a submission's dist/ holds, in one piece, as the cache stores it.
struct BuiltFiles {
  /// The wheel, and then the .run package if there is one.
  std::string bytes;
  size_t wheel_bytes = 0;

  std::string_view wheel() const { return std::string_view(bytes).substr(0, wheel_bytes); }
  std::string_view package() const { return std::string_view(bytes).substr(wheel_bytes); }
};

std::string search_path(const Installation& installation) {
  const std::string inherited = environment_variable("PATH");
  return installation.python.parent_path().string() + ":" +
         (inherited.empty() ? "/usr/local/bin:/usr/bin:/bin" : inherited);
}

Launch confined_shell(const BuildSetup& setup) {
  return {.arguments = {find_program("bash", search_path(setup.installation))},
          .environment = python_environment(setup.installation),
          .confinement = setup.confinement,
          .limits = setup.limits};
}

std::string read_built_file(const fs::path& file, std::string_view name) {
  if (fs::file_size(file) > largest_wheel_bytes) {
    throw CaseError(Fault::candidate, "{} is larger than {} GiB", name, largest_wheel_bytes >> 30);
  }
  return read_file(file);
}

BuiltFiles read_dist(const fs::path& directory) {
  const std::vector<fs::path> wheels = find_wheels(directory);
  if (wheels.empty()) throw CaseError(Fault::candidate, "build.sh left no wheel in dist/");
  if (wheels.size() > 1) {
    throw CaseError(Fault::candidate, "dist/ holds more than one wheel: {} and {}",
                    wheels[0].filename().string(), wheels[1].filename().string());
  }
  BuiltFiles built{read_built_file(wheels[0], "the wheel")};
  built.wheel_bytes = built.bytes.size();
  if (const fs::path package = find_run_package(directory); !package.empty()) {
    built.bytes += read_built_file(package, "the .run package");
  }
  return built;
}

/// Windows leaves a BOM and CRLF, which bash takes for parts of commands, and has no execute bit.
void clean_shell_script(const fs::path& file) {
  constexpr std::string_view bom = "\xEF\xBB\xBF";
  const std::string saved = read_file(file);
  std::string clean;
  for (size_t i = saved.starts_with(bom) ? bom.size() : 0; i < saved.size(); ++i) {
    if (saved.compare(i, 2, "\r\n") != 0) clean += saved[i];
  }
  // A self-extracting archive is no text.
  if (clean != saved && saved.find('\0') == std::string::npos) write_file(file, clean);
  fs::permissions(file, fs::perms::owner_exec, fs::perm_options::add);
  if (file.filename() == "build.sh" && saved.starts_with("\xFF\xFE")) {
    throw CaseError(Fault::candidate, "build.sh is saved as UTF-16; save it as UTF-8");
  }
}

void clean_shell_scripts(const Source& source, const fs::path& copy) {
  constexpr uint64_t largest_script_bytes = 1 << 20;
  for (const fs::path& name : source.files()) {
    const fs::path file = copy / name;
    if (name.extension() == ".sh" && fs::is_regular_file(fs::symlink_status(file)) &&
        fs::file_size(file) <= largest_script_bytes) {
      clean_shell_script(file);
    }
  }
}

BuiltFiles run_build_script(const Source& source, const BuildSetup& setup, std::string& log) {
  const TemporaryDirectory scratch;
  Launch launch = confined_shell(setup);
  launch.arguments.emplace_back("build.sh");
  launch.directory = scratch.path() / "submission";
  launch.confinement.writable = {scratch.path()};
  launch.environment["KERNEL_BENCH_CHIP"] = setup.chip;
  // A script that ends in `pip install` must leave the user's packages alone.
  launch.environment["PIP_PREFIX"] = scratch.path() / "installed";
  launch.environment["PIP_IGNORE_INSTALLED"] = "1";
  launch.environment["PIP_DISABLE_PIP_VERSION_CHECK"] = "1";
  source.copy_to(launch.directory);
  clean_shell_scripts(source, launch.directory);
  try {
    run_script("build.sh", launch, setup.timeout_seconds, log);
  } catch (const CaseError&) {
    log = with_relative_paths(log, launch.directory);
    throw;
  }
  return read_dist(launch.directory);
}

BuiltFiles build_or_recall(const Source& source, const BuildSetup& setup, Cache& cache,
                           BuildResult& result) {
  if (!source.is_self_contained()) return run_build_script(source, setup, result.log);
  bool ran = false;
  CacheEntry entry = cache.remember(build_key(source, setup), [&] {
    ran = true;
    BuiltFiles built = run_build_script(source, setup, result.log);
    return CacheEntry{{{"log", result.log}, {"wheel_bytes", built.wheel_bytes}},
                      std::move(built.bytes)};
  });
  result.cached = !ran;
  result.log = entry.facts.at("log");
  return {std::move(entry.payload), entry.facts.at("wheel_bytes")};
}

void install_built(const BuiltFiles& built, const BuildSetup& setup, const fs::path& site,
                   BuildResult& result) {
  // The wheel goes first, so that we never write where the package could have left a link.
  install_wheel(built.wheel(), site);
  if (built.package().empty()) return;
  InstalledPackage installed =
      install_run_package(built.package(), site, confined_shell(setup), result.log);
  result.environment = std::move(installed.environment);
  result.warnings = std::move(installed.warnings);
}

}  // namespace

std::map<std::string, std::string> python_environment(const Installation& installation) {
  // Children run in directories of their own, where a relative path would mean something else.
  const std::string inherited = environment_variable("PYTHONPATH");
  std::vector<std::string> module_paths;
  for (const std::string_view path : split(inherited, ':')) {
    if (!path.empty()) module_paths.push_back(fs::absolute(path));
  }
  std::map<std::string, std::string> variables{{"PATH", search_path(installation)},
                                               {"PYTHONPATH", join(module_paths, ":")},
                                               {"PYTHONDONTWRITEBYTECODE", "1"}};
  if (const char* cards = std::getenv("BENCH_DEVICE_VISIBILITY")) {
    variables["ASCEND_RT_VISIBLE_DEVICES"] = cards;
  }
  return variables;
}

BuildResult build_and_install(const Source& source, const BuildSetup& setup, Cache& cache,
                              const fs::path& site) {
  BuildResult result;
  try {
    install_built(source.has_build_script() ? build_or_recall(source, setup, cache, result)
                                            : read_dist(source.directory()),
                  setup, site, result);
  } catch (const CaseError& error) {
    if (error.failure().fault != Fault::candidate) throw;
    // Its scratch space is gone by now, so filling the disk is no excuse.
    if (scratch_disk_is_full()) {
      throw CaseError(Fault::harness, "cannot build: the disk that holds {} is full",
                      fs::temp_directory_path().string());
    }
    result.failure = error.what();
  }
  if (source.has_build_script()) {
    try {
      write_file(source.directory() / "_compile.log", result.log);
    } catch (const std::system_error& error) {
      result.warnings.emplace_back(error.what());
    }
  }
  return result;
}

}  // namespace kb
