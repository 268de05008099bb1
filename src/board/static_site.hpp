#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "board/site.hpp"

namespace kb {

struct StaticSiteRequest {
  std::vector<fs::path> reports;
  fs::path directory;
  SiteOptions options;
  /// By task id, for reports that give no category, as upstream's.
  std::map<std::string, std::string> categories;
};

struct StaticSiteResult {
  /// A run that is given twice counts once.
  size_t runs = 0;
  size_t pages = 0;
};

/// Replaces the pages of an earlier call, and touches no other file. Throws InputError, before it
/// writes anything, for a report that cannot be used or a file that is in the way.
StaticSiteResult write_static_site(const StaticSiteRequest& request);

}  // namespace kb
