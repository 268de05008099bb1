#pragma once

// The leaderboard's pages, for `kernel-bench leaderboard` and the service alike. All pages lie in
// one directory and link to each other by their bare names. None has a script or loads anything.

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.hpp"

namespace kb {

/// What the boards need of a report, ours or upstream's: a few kilobytes, with a `format_version`
/// of its own and without secrets. Throws InputError, naming the first value of the wrong type.
Json summarize_run(const Json& report);

struct SiteOptions {
  std::string title = "kernel-bench";
  /// Adds upload.html. Its form posts multipart/form-data to `upload`, with the fields `token`,
  /// `archive`, `model`, `agent` and `harness`.
  bool takes_uploads = false;
  /// Whether run-ID.html links to report-ID.html, which the caller then provides.
  bool links_reports = false;
};

/// Const members may run at the same time as each other, but not as add().
class Site {
 public:
  explicit Site(SiteOptions options);
  Site(const Site&) = delete;
  Site& operator=(const Site&) = delete;
  ~Site();

  /// `id` holds only letters, digits, `-` and `_`; a known one is ignored. Throws InputError for a
  /// summary that is damaged or has another format version, which is then to be made again from its
  /// report.
  void add(const std::string& id, const Json& summary);

  /// `name` is as in "index.html" or "run-ID.html". Nothing if there is no such page.
  std::optional<std::string> page(std::string_view name) const;
  std::vector<std::string> page_names() const;

  /// A page in the site's style, for a refusal or a job under way. Both texts are plain. With
  /// `reloads`, the browser asks for the same address again every two seconds.
  std::string message_page(std::string_view heading, std::string_view text, bool reloads) const;

 private:
  struct Content;
  std::unique_ptr<Content> content_;
};

}  // namespace kb
