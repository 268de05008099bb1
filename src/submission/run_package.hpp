#pragma once

// A .run package is a self-extracting installer of custom operators for CANN's OPP directory.

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "process/child.hpp"

namespace kb {

/// The directory of a site that stands in for CANN's. Packages land in `vendors/<name>/` there.
inline constexpr std::string_view private_opp = ".opp";

/// The first dist/cann_bench*.run by name, or nothing. Links are passed over, as for wheels.
fs::path find_run_package(const fs::path& directory);

struct InstalledPackage {
  /// What a worker must start with to find the operators.
  std::map<std::string, std::string> environment;
  std::vector<std::string> warnings;
};

/// Runs the package, which can write only to the site's private OPP directory. `shell` starts bash,
/// and has no writable directory yet. Adds what the package printed to `log`. Throws CaseError.
InstalledPackage install_run_package(std::string_view package, const fs::path& site, Launch shell,
                                     std::string& log);

}  // namespace kb
