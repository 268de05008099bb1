#include "submission/build_key.hpp"

#include <fstream>

#include "base/variables.hpp"

namespace kb {
namespace {

// The start of a program holds the linker's hash of all of it.
constexpr size_t identifying_bytes = 64 << 10;

void add_identity(Digest& key, const fs::path& file) {
  std::string start(identifying_bytes, '\0');
  std::ifstream content(file, std::ios::binary);
  content.read(start.data(), std::ssize(start));
  start.resize(static_cast<size_t>(content.gcount()));
  std::error_code absent;
  key.add(fs::canonical(file, absent).native())
      .add(static_cast<int64_t>(fs::file_size(file, absent)))
      .add(start);
}

/// An upgrade of CANN keeps its path, and changes these.
void add_cann(Digest& key, const fs::path& home) {
  if (home.empty()) return;
  for (const char* file :
       {"aarch64-linux/ascend_toolkit_install.info", "x86_64-linux/ascend_toolkit_install.info",
        "compiler/version.info", "runtime/version.info", "opp/version.info", "bin/bisheng"}) {
    add_identity(key, home / file);
  }
}

}  // namespace

Digest build_key(const Source& source, const BuildSetup& setup) {
  const Installation& installation = setup.installation;
  // A build that ran outside the sandbox may have read what a confined one cannot.
  const bool confined = setup.confinement.mechanism != Sandbox::off;
  Digest key = source.digest();
  key.add("wheel and package")
      .add(setup.hardware)
      .add(setup.chip)
      .add(confined ? 1 : 0)
      .add(installation.python.native());
  add_identity(key, installation.python);
  add_identity(key, installation.torch / "version.py");
  for (const fs::path& directory : installation.import_paths) {
    const fs::path version = directory / "torch_npu/version.py";
    if (std::error_code absent; fs::exists(version, absent)) add_identity(key, version);
  }
  const std::string path = python_environment(installation).at("PATH");
  for (const char* tool :
       {"cc", "c++", "gcc", "g++", "clang++", "ld", "cmake", "bisheng", "nvcc"}) {
    add_identity(key, find_program(tool, path));
  }
  for (const char* name :
       {"CC", "CXX", "CFLAGS", "CXXFLAGS", "CPPFLAGS", "LDFLAGS", "CPATH", "LIBRARY_PATH",
        "PYTHONPATH", "ASCEND_OPP_PATH", "SOC_VERSION", "CUDA_HOME", "TORCH_CUDA_ARCH_LIST"}) {
    key.add(environment_variable(name));
  }
  for (const char* name : {"ASCEND_HOME_PATH", "ASCEND_TOOLKIT_HOME"}) {
    const std::string home = environment_variable(name);
    add_cann(key.add(home), home);
  }
  return key;
}

}  // namespace kb
