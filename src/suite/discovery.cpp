#include "suite/discovery.hpp"

#include <algorithm>

namespace kb {
namespace {

/// Directories still to list, by whether they are links. Links come last, so that a directory with
/// two paths is listed under its real one.
using Frontier = std::set<std::pair<bool, fs::path>>;

void list_directory(Listing& listing, const fs::path& real_path, Frontier& frontier) {
  fs::directory_iterator entry(listing.directory, listing.error);
  for (; !listing.error && entry != fs::directory_iterator(); entry.increment(listing.error)) {
    const std::string name = entry->path().filename();
    listing.names.insert(name);
    std::error_code dangling;
    if (name.starts_with('.') || !entry->is_directory(dangling)) continue;
    const bool is_link = entry->is_symlink(dangling);
    if (is_link && is_within(real_path, fs::canonical(entry->path(), dangling))) continue;
    frontier.emplace(is_link, entry->path());
  }
}

}  // namespace

std::vector<Listing> list_tree(const fs::path& top) {
  std::vector<Listing> listings;
  std::set<fs::path> seen;
  Frontier frontier = {{false, top}};
  while (!frontier.empty()) {
    Listing listing{.directory = frontier.extract(frontier.begin()).value().second};
    const fs::path real_path = fs::canonical(listing.directory, listing.error);
    if (!listing.error) {
      if (!seen.insert(real_path).second) continue;
      list_directory(listing, real_path, frontier);
    }
    listings.push_back(std::move(listing));
  }
  std::ranges::sort(listings, {}, &Listing::directory);
  return listings;
}

fs::path plain_path(const fs::path& path) {
  const fs::path normal = fs::absolute(path).lexically_normal();
  return normal.has_filename() ? normal : normal.parent_path();
}

}  // namespace kb
