#include <future>

#include "report/description.hpp"
#include "report/html.hpp"
#include "report/markdown.hpp"
#include "report/report.hpp"

namespace kb {
namespace {

std::string description_in(const fs::path& file, const Json& report) {
  return file.empty() ? "" : fill_description(file, report);
}

class ReportPages {
 public:
  ReportPages(const Json& report, const fs::path& description) {
    const ReportView view = view_of(report);
    auto markdown = std::async(std::launch::async, markdown_page, std::cref(view));
    html_ = html_page(view, description_in(description, report));
    markdown_ = markdown.get();
  }

  void write(const std::string& stem) const {
    write_file(stem + ".md", markdown_);
    write_file(stem + ".html", html_);
  }

 private:
  std::string html_;
  std::string markdown_;
};

}  // namespace

std::string render_markdown(const Json& report) { return markdown_page(view_of(report)); }

std::string render_html(const Json& report, const fs::path& description) {
  return html_page(view_of(report), description_in(description, report));
}

void write_pages(const Json& report, const std::string& stem, const fs::path& description) {
  ReportPages(report, description).write(stem);
}

void write_reports(const Json& report, const std::string& stem, const fs::path& description) {
  auto json = std::async(std::launch::async,
                         [&] { write_file(stem + ".json", to_text(report, 2) + "\n"); });
  const ReportPages pages(report, description);
  // They wait for it, since they can be made from it should the disk fill up.
  json.get();
  pages.write(stem);
}

}  // namespace kb
