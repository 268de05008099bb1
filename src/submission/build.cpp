#include "submission/build.hpp"

#include "base/failure.hpp"
#include "base/phases.hpp"
#include "base/variables.hpp"
#include "process/deadline.hpp"
#include "submission/wheel.hpp"

namespace kb {
namespace {

std::string search_path(const Installation& installation) {
  const std::string inherited = environment_variable("PATH");
  return installation.python.parent_path().string() + ":" +
         (inherited.empty() ? "/usr/local/bin:/usr/bin:/bin" : inherited);
}

void add_identity(Digest& key, const fs::path& file) {
  std::error_code absent;
  key.add(fs::canonical(file, absent).native())
      .add(static_cast<int64_t>(fs::file_size(file, absent)))
      .add(fs::last_write_time(file, absent).time_since_epoch().count());
}

Digest build_key(const Source& source, const BuildSetup& setup) {
  // A build that ran outside the sandbox may have read what a confined one cannot.
  const bool confined = setup.confinement.mechanism != Sandbox::off;
  Digest key = source.digest();
  key.add("build")
      .add(setup.hardware)
      .add(confined ? 1 : 0)
      .add(setup.installation.python.native());
  add_identity(key, setup.installation.python);
  add_identity(key, setup.installation.torch / "version.py");
  const std::string path = search_path(setup.installation);
  for (const char* tool : {"cc", "c++", "gcc", "g++", "clang++", "ld", "cmake", "bisheng"}) {
    add_identity(key, find_program(tool, path));
  }
  for (const char* name : {"CC", "CXX", "CFLAGS", "CXXFLAGS", "CPPFLAGS", "LDFLAGS", "CPATH",
                           "LIBRARY_PATH", "PYTHONPATH", "ASCEND_HOME_PATH"}) {
    key.add(environment_variable(name));
  }
  return key;
}

std::string read_wheel(const fs::path& directory) {
  const std::vector<fs::path> wheels = find_wheels(directory);
  if (wheels.empty()) throw CaseError(Fault::candidate, "build.sh left no wheel in dist/");
  if (wheels.size() > 1) {
    throw CaseError(Fault::candidate, "dist/ holds more than one wheel: {} and {}",
                    wheels[0].filename().string(), wheels[1].filename().string());
  }
  if (fs::file_size(wheels[0]) > largest_wheel_bytes) {
    throw CaseError(Fault::candidate, "the wheel is larger than {} GiB", largest_wheel_bytes >> 30);
  }
  return read_file(wheels[0]);
}

std::string run_build_script(const Source& source, const BuildSetup& setup, std::string& log) {
  const TemporaryDirectory scratch;
  const fs::path copy = scratch.path() / "submission";
  source.copy_to(copy);
  Launch launch{.arguments = {find_program("bash", search_path(setup.installation)), "build.sh"},
                .environment = python_environment(setup.installation),
                .directory = copy,
                .confinement = setup.confinement,
                .limits = setup.limits};
  launch.confinement.writable = {scratch.path()};
  // A script that ends in `pip install` must leave the user's packages alone.
  launch.environment["PIP_PREFIX"] = scratch.path() / "installed";
  launch.environment["PIP_IGNORE_INSTALLED"] = "1";
  launch.environment["PIP_DISABLE_PIP_VERSION_CHECK"] = "1";

  Ending ending;
  {
    // No descendant is left to change dist/ while it is read.
    Child child(launch);
    ending = child.wait_for_end(after_seconds(setup.timeout_seconds));
    log = child.output();
  }
  if (ending.cause == Ending::Cause::exited && ending.code == 0) return read_wheel(copy);
  throw CaseError(ending.cause == Ending::Cause::interrupted ? Fault::harness : Fault::candidate,
                  "build.sh {}", describe(ending));
}

std::string build_wheel(const Source& source, const BuildSetup& setup, Cache& cache,
                        BuildResult& result) {
  const Digest key = build_key(source, setup);
  std::string wheel;
  const auto facts = cache.load(key, [&](size_t bytes) {
    wheel.resize(bytes);
    return reinterpret_cast<std::byte*>(wheel.data());
  });
  if (facts) {
    result.cached = true;
    result.log = facts->at("log");
    return wheel;
  }
  const Stopwatch watch;
  wheel = run_build_script(source, setup, result.log);
  if (source.is_self_contained()) {
    cache.store(key, {{"log", result.log}}, watch.seconds(), std::as_bytes(std::span(wheel)));
  }
  return wheel;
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
    install_wheel(source.has_build_script() ? build_wheel(source, setup, cache, result)
                                            : read_wheel(source.directory()),
                  site);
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
