#include "board/static_site.hpp"
#include "cli/command.hpp"
#include "judge/selection.hpp"
#include "report/wording.hpp"

namespace kb {
namespace {

constexpr const char* leaderboard_examples = R"(Examples:
  kernel-bench leaderboard reports/*.json -o site
  kernel-bench leaderboard ours.json upstream.json -o site --title "Kernel arena" --no-cases)";

struct LeaderboardOptions {
  std::vector<std::string> reports;
  StaticSiteRequest request;
  bool omits_cases = false;
  Settings settings;
};

std::map<std::string, std::string> suite_categories(Settings settings, const Context& context) {
  resolve_bench(settings, context.registries);
  std::map<std::string, std::string> categories;
  for (const SelectedTask& task :
       select_tasks(settings.filter, settings.bench, context.registries, context.installation)
           .tasks) {
    categories[task.spec.id] = task.spec.category;
  }
  return categories;
}

}  // namespace

Action define_leaderboard(CLI::App& app, const Context& context) {
  const auto options = std::make_shared<LeaderboardOptions>();
  app.add_option("reports", options->reports, "JSON reports, ours or upstream CANN Bench's")
      ->type_name("FILE")
      ->take_all()
      ->required();
  add_path(app, "-o,--output", options->request.directory, "The directory for the pages")
      ->required();
  app.add_option("--title", options->request.options.title, "The site's name [kernel-bench]");
  app.add_flag("--no-cases", options->omits_cases,
               "Leave out each run's page of cases and failure messages");
  add_path(app, "--task-dir", options->settings.filter.task_dir,
           "The suite that gives upstream's operators their categories [tasks]");
  app.footer(leaderboard_examples);
  return [options, &context] {
    StaticSiteRequest& request = options->request;
    request.reports.assign(options->reports.begin(), options->reports.end());
    request.options.links_reports = !options->omits_cases;
    request.categories = suite_categories(options->settings, context);
    const auto [runs, pages] = write_static_site(request);
    fmt::print("{} on {}: {}\n", counted(runs, "run"), counted(pages, "page"),
               (request.directory / "index.html").string());
    return 0;
  };
}

}  // namespace kb
