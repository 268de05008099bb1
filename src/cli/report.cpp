#include "report/report.hpp"

#include "cli/command.hpp"

namespace kb {
namespace {

constexpr const char* report_examples = R"(Examples:
  kernel-bench report reports/nightly.json
  kernel-bench report reports/nightly.json --template my_suite/description.html)";

struct ReportOptions {
  fs::path file;
  fs::path description;
};

}  // namespace

Action define_report(CLI::App& app, const Context& context) {
  const auto options = std::make_shared<ReportOptions>();
  options->description = default_description(context.installation);
  add_path(app, "file,-j,--json", options->file, "The JSON report; the others go beside it")
      ->required();
  add_path(app, "-t,--template", options->description,
           "The description of the suite [tasks/description.html]");
  app.footer(report_examples);
  return [options] {
    // Any other extension stays, so that a report is never replaced by its own rendering.
    fs::path stem = options->file;
    if (to_lower(stem.extension().native()) == ".json") stem.replace_extension();
    write_pages(read_report(options->file), stem, options->description);
    fmt::print("Reports: {}.{{md,html}}\n", stem.string());
    return 0;
  };
}

}  // namespace kb
