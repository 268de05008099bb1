#include "report/report.hpp"

namespace kb {

void write_reports(const Json& report, const std::string& stem, const fs::path& description) {
  write_file(stem + ".json", to_text(report, 2) + "\n");
  write_file(stem + ".md", render_markdown(report));
  write_file(stem + ".html", render_html(report, description));
}

}  // namespace kb
