#pragma once

#include <string>
#include <vector>

#include "cache/cache.hpp"
#include "process/child.hpp"
#include "submission/installation.hpp"
#include "submission/source.hpp"

namespace kb {

struct BuildSetup {
  Installation installation;
  /// Names the machine that `-march=native` would build for.
  std::string hardware;
  /// Without a writable directory: the build gets one of its own.
  Confinement confinement;
  Limits limits;
  double timeout_seconds = 0;
  /// As PyTorch names it, as in "Ascend910B2". Empty on the CPU.
  std::string chip;
};

struct BuildResult {
  /// Why there is nothing to import; empty on success.
  std::string failure;
  /// All that build.sh and the .run package printed.
  std::string log;
  bool cached = false;
  std::vector<std::string> warnings;
  /// Variables with which a worker must start to find what was installed.
  std::map<std::string, std::string> environment;
};

/// Builds the submission in a private copy, unless it is prebuilt or cached, and installs its
/// wheel and its .run package into `site`. The source directory gains only _compile.log.
BuildResult build_and_install(const Source& source, const BuildSetup& setup, Cache& cache,
                              const fs::path& site);

/// The variables that make `python3`, `pip` and `cmake` the evaluating environment's, and keep
/// Python from writing into it.
std::map<std::string, std::string> python_environment(const Installation& installation);

}  // namespace kb
