#include "board/static_site.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "board/page_names.hpp"
#include "report/field.hpp"
#include "report/public_view.hpp"
#include "report/report.hpp"

namespace kb {
namespace {

// Its first line is this heading, and each other line names a page that we wrote.
constexpr std::string_view page_list_name = ".kernel-bench-pages";
constexpr std::string_view page_list_heading = "kernel-bench pages, format 1";

using FileNames = std::set<std::string>;

FileNames read_page_list(const fs::path& directory) {
  const fs::path file = directory / page_list_name;
  if (!fs::exists(file)) return {};
  const std::string text = read_file(file);
  const std::vector<std::string_view> lines = split(text, '\n');
  if (lines.empty() || trim(lines.front()) != page_list_heading) {
    throw InputError("{} is damaged or from a newer kernel-bench; choose an empty directory",
                     file.string());
  }
  FileNames names;
  for (const std::string_view line : lines) {
    const std::string_view name = trim(line);
    if (name.ends_with(".html") && name.find('/') == std::string_view::npos) names.emplace(name);
  }
  return names;
}

void write_page_list(const fs::path& directory, const FileNames& names) {
  write_file(directory / page_list_name,
             fmt::format("{}\n{}\n", page_list_heading, join({names.begin(), names.end()}, "\n")));
}

void add_categories(Json& report, const std::map<std::string, std::string>& categories) {
  for (Json& record : report["operators"]) {
    const Field field(record);
    const auto found = categories.find(field["rel_path"].text());
    if (!field["category"].present() && found != categories.end())
      record["category"] = found->second;
  }
}

struct ReportedRun {
  std::string id;
  std::string timestamp;
  Json summary;
  /// Its page of cases, if there is to be one. A thousand of those do not fit in memory.
  fs::path page;
};

ReportedRun read_run(const fs::path& file, const StaticSiteRequest& request, const fs::path& page) {
  Json report = read_report(file);
  try {
    add_categories(report, request.categories);
    Json summary = summarize_run(report);
    if (request.options.links_reports) {
      write_file(page, render_html(public_view(std::move(report)), {}));
    }
    const Field field(summary);
    return {file_word(field["name"].text(), to_text(summary)), field["timestamp"].text(),
            std::move(summary), page};
  } catch (const InputError& error) {
    throw InputError("cannot use {}: {}", file.string(), error.what());
  }
}

/// Oldest first, so that the pages do not depend on the order of the arguments.
std::vector<ReportedRun> read_runs(const StaticSiteRequest& request, const fs::path& drafts) {
  std::vector<ReportedRun> runs(request.reports.size());
  parallel_for(runs.size(), 1, [&](size_t i, size_t) {
    runs[i] = read_run(request.reports[i], request, drafts / std::to_string(i));
  });
  std::ranges::stable_sort(runs, {},
                           [](const ReportedRun& run) { return std::tie(run.timestamp, run.id); });
  const auto repeats = std::ranges::unique(runs, {}, &ReportedRun::id);
  runs.erase(repeats.begin(), repeats.end());
  return runs;
}

}  // namespace

StaticSiteResult write_static_site(const StaticSiteRequest& request) {
  const fs::path& directory = request.directory;
  if (fs::exists(directory) && !fs::is_directory(directory)) {
    throw InputError("{} is not a directory", directory.string());
  }
  const TemporaryDirectory drafts;
  const std::vector<ReportedRun> runs = read_runs(request, drafts.path());
  Site site(request.options);
  std::map<std::string, fs::path> report_pages;
  for (const ReportedRun& run : runs) {
    site.add(run.id, run.summary);
    if (request.options.links_reports) report_pages[page_file(report_stem(run.id))] = run.page;
  }
  const std::vector<std::string> site_pages = site.page_names();
  FileNames names(site_pages.begin(), site_pages.end());
  for (const auto& [name, file] : report_pages) names.insert(name);

  FileNames ours = read_page_list(directory);
  for (const std::string& name : names) {
    if (ours.insert(name).second && fs::exists(fs::symlink_status(directory / name))) {
      throw InputError("{} was not written by this command, and is in the way",
                       (directory / name).string());
    }
  }
  // Should the writing be cut short, the next call still knows which files are ours.
  write_page_list(directory, ours);
  for (const auto& [name, file] : report_pages) write_file(directory / name, read_file(file));
  parallel_for(site_pages.size(), 1, [&](size_t i, size_t) {
    write_file(directory / site_pages[i], site.page(site_pages[i]).value_or(""));
  });
  for (const std::string& name : ours) {
    if (!names.contains(name)) fs::remove(directory / name);
  }
  write_page_list(directory, names);
  return {runs.size(), names.size()};
}

}  // namespace kb
