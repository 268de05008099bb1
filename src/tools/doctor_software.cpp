#include "tools/doctor_software.hpp"

#include <algorithm>
#include <array>

#include "accelerator/ascend_host.hpp"
#include "base/variables.hpp"
#include "submission/build.hpp"
#include "submission/script.hpp"

namespace kb {
namespace {

constexpr double question_seconds = 120;

constexpr const char* source_cann =
    "Run `source /usr/local/Ascend/ascend-toolkit/set_env.sh`, or the set_env.sh of your CANN";

// Imports none of them, since that is what fails when they do not match.
constexpr const char* versions_script = R"(
import importlib.metadata, json, platform, runpy, sys
found = {"python": platform.python_version()}
for name in ["torch_npu", "numpy", "PyYAML", "pip", "setuptools"]:
    try:
        found[name] = importlib.metadata.version(name)
    except importlib.metadata.PackageNotFoundError:
        pass
if sys.argv[1]:
    torch = runpy.run_path(sys.argv[1] + "/version.py")
    found |= {"torch": torch["__version__"], "cuda": torch.get("cuda") or ""}
print(json.dumps(found)))";

// From torch_npu's COMPATIBILITY.en.md.
constexpr auto cann_of_torch_npu = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"2.7.1.post2", "8.5"},
    {"2.9.0", "8.5"},
    {"2.7.1.post4", "9.0"},
    {"2.9.0.post2", "9.0"},
    {"2.7.1.post8", "9.1"},
    {"2.9.0.post6", "9.1"},
    {"2.10.0.post4", "9.1"},
    {"2.11.0", "9.1"},
    {"2.12.0", "9.1"},
});

/// "2.10.0" of "2.10.0+cpu", "2.10.0.post4" or "2.10.0rc1".
std::string_view release_of(std::string_view version) {
  version = version.substr(0, version.find_first_not_of("0123456789."));
  return version.substr(0, version.find_last_not_of('.') + 1);
}

std::string ask_program(const Installation& installation, std::vector<std::string> arguments,
                        Confinement confinement = {}) {
  const TemporaryDirectory scratch;
  if (confinement.mechanism != Sandbox::off) confinement.writable = {scratch.path()};
  const Launch launch{.arguments = std::move(arguments),
                      .environment = python_environment(installation),
                      .directory = scratch.path(),
                      .confinement = std::move(confinement)};
  std::string output;
  try {
    run_script("it", launch, question_seconds, output);
  } catch (const CaseError& error) {
    if (error.failure().fault != Fault::candidate) throw;
    throw InputError("{}: {}", error.what(), last_lines(trim(output), 3));
  }
  return std::string(trim(output));
}

class LibraryCheck {
  using enum Diagnosis::Level;

 public:
  LibraryCheck(const Installation& installation, const TellDiagnosis& tell)
      : python_(installation.python), tell_(tell) {
    const std::string output =
        ask_program(installation, {installation.python, "-c", versions_script, installation.torch});
    versions_ = Json::parse(last_lines(output, 1));
  }

  void check_python() const {
    tell_({ok, "Python", fmt::format("{} at {}", version_of("python"), python_)});
    for (const std::string name : {"numpy", "PyYAML", "pip", "setuptools"}) {
      if (!version_of(name).empty()) continue;
      tell_({warning, name, "is not installed, and most tasks or builds expect it", pip(name)});
    }
  }

  bool check_torch(std::string_view kind) const {
    const std::string torch = version_of("torch");
    const std::string cuda = version_of("cuda");
    if (torch.empty()) return refuse("PyTorch", "is not installed", pip("torch"));
    if (kind == "cuda" && cuda.empty()) {
      return refuse("PyTorch", torch + " is built without CUDA", "Install a CUDA build of it");
    }
    if (kind == "npu" && !cuda.empty()) {
      tell_({warning, "PyTorch", torch + " is built for CUDA, which torch_npu may refuse",
             "Install the CPU build of the same version"});
    } else {
      tell_({ok, "PyTorch", cuda.empty() ? torch : fmt::format("{}, CUDA {}", torch, cuda)});
    }
    return true;
  }

  bool check_torch_npu() const {
    const std::string torch(release_of(version_of("torch")));
    const std::string torch_npu = version_of("torch_npu");
    const std::string install = pip(fmt::format("'torch-npu=={}.*'", torch));
    if (torch_npu.empty()) return refuse("torch_npu", "is not installed", install);
    if (release_of(torch_npu) != torch) {
      return refuse(
          "torch_npu",
          fmt::format("{} needs PyTorch {}, not {}", torch_npu, release_of(torch_npu), torch),
          fmt::format("{}, or install that PyTorch", install));
    }
    tell_({ok, "torch_npu", torch_npu});
    return true;
  }

  bool check_cann() const {
    for (const char* name : {"ASCEND_HOME_PATH", "ASCEND_OPP_PATH"}) {
      const std::string path = environment_variable(name);
      if (std::error_code absent; fs::is_directory(path, absent)) continue;
      return refuse("CANN",
                    path.empty() ? fmt::format("{} is not set", name)
                                 : fmt::format("{} is {}, which is no directory", name, path),
                    source_cann);
    }
    const Json installed = ascend_versions();
    const std::string cann = installed.value("cann", "of unknown version");
    const std::string finding = fmt::format("{} at {}, driver {}", cann, cann_home().string(),
                                            installed.value("driver", "unknown"));
    const std::string torch_npu = version_of("torch_npu");
    for (const auto& [version, series] : cann_of_torch_npu) {
      if (version != torch_npu || !installed.contains("cann") || cann.starts_with(series)) continue;
      tell_({warning, "CANN",
             fmt::format("{}; torch_npu {} was released for CANN {}", finding, version, series),
             "Install the torch_npu that its compatibility table lists for your CANN"});
      return true;
    }
    tell_({ok, "CANN", finding});
    return true;
  }

 private:
  std::string version_of(const std::string& name) const { return versions_.value(name, ""); }
  std::string pip(std::string_view what) const {
    return fmt::format("Run `{} -m pip install {}`", python_, what);
  }
  bool refuse(std::string subject, std::string finding, std::string fix) const {
    tell_({problem, std::move(subject), std::move(finding), std::move(fix)});
    return false;
  }

  std::string python_;
  const TellDiagnosis& tell_;
  Json versions_;
};

struct NeededProgram {
  const char* name;
  /// Empty for all devices.
  std::string_view kind;
  const char* needed_for;
  const char* fix;
  /// It has no --version, and without it nothing is timed.
  bool is_profiler = false;
};

constexpr auto needed_programs = std::to_array<NeededProgram>({
    {"c++", "", "C++ submissions cannot be built", "Install g++"},
    {"cmake", "npu", "aclnn submissions cannot be built", "Install CMake"},
    {"bisheng", "npu", "Ascend C cannot be compiled", source_cann},
    {"msprof", "npu", "nothing can be timed", source_cann, true},
    {"nvcc", "cuda", "CUDA C++ cannot be compiled", "Put the CUDA toolkit's bin/ on the PATH"},
});

Diagnosis diagnose_program(const NeededProgram& needed, const Installation& installation,
                           const Confinement& confinement) {
  using enum Diagnosis::Level;
  const Diagnosis::Level missing = needed.is_profiler ? problem : warning;
  const std::string file = find_program(needed.name, python_environment(installation).at("PATH"));
  if (file.empty()) {
    return {missing, needed.name, fmt::format("is not on the PATH, so {}", needed.needed_for),
            needed.fix};
  }
  const char* script = needed.is_profiler ? R"(: <"$0" && echo "$0")" : R"("$0" --version)";
  try {
    const std::string said =
        ask_program(installation, {"/bin/sh", "-c", script, file}, confinement);
    return {ok, needed.name, std::string(split(said, '\n').front())};
  } catch (const InputError& error) {
    return {missing, needed.name,
            fmt::format("{} does not run, so {}; {}", file, needed.needed_for, error.what()),
            "The sandbox shows only the system's directories, the Python environment and the "
            "device's toolkit: install it in one of those"};
  }
}

}  // namespace

bool diagnose_libraries(const Installation& installation, std::string_view kind,
                        const TellDiagnosis& tell) {
  std::optional<LibraryCheck> check;
  try {
    check.emplace(installation, tell);
  } catch (const InputError& error) {
    tell({Diagnosis::Level::problem, "Python",
          fmt::format("cannot read the installed versions; {}", error.what()),
          "Install the package that this names again"});
    return false;
  }
  check->check_python();
  const bool has_torch = check->check_torch(kind);
  if (kind != "npu") return has_torch;
  const bool has_torch_npu = has_torch && check->check_torch_npu();
  return check->check_cann() && has_torch_npu;
}

bool diagnose_programs(const Installation& installation, std::string_view kind,
                       const Confinement& confinement, const TellDiagnosis& tell) {
  bool can_time = true;
  for (const NeededProgram& needed : needed_programs) {
    if (!needed.kind.empty() && needed.kind != kind) continue;
    const Diagnosis diagnosis = diagnose_program(needed, installation, confinement);
    can_time &= diagnosis.level != Diagnosis::Level::problem;
    tell(diagnosis);
  }
  return can_time;
}

}  // namespace kb
