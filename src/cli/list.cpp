#include "cli/listing.hpp"

namespace kb {
namespace {

constexpr const char* list_examples = R"(Examples:
  kernel-bench list
  kernel-bench list --level 2 --cases
  kernel-bench list --task-dir my_suite --cases --json)";

void print_listing_json(const Selection& selection, bool by_case) {
  Json items = Json::array();
  for (const SelectedTask& task : selection.tasks) {
    if (by_case) {
      for (const CaseSpec& spec : task.cases) items.push_back(case_listing(task.spec, spec));
    } else {
      items.push_back(task_listing(task));
    }
  }
  fmt::print("{}\n", to_text(items, 2));
}

void print_operators(const Selection& selection) {
  std::vector<std::vector<std::string>> rows{{"Task", "Operator", "Level", "Cases", "Category"}};
  for (const auto& [spec, cases] : selection.tasks) {
    rows.push_back({spec.id, spec.name, std::to_string(spec.level),
                    spec.error.empty() ? std::to_string(cases.size()) : "(malformed)",
                    spec.category});
  }
  print_table(rows);
}

}  // namespace

Action define_list(CLI::App& app, const Context& context) {
  const auto options = std::make_shared<ListingOptions>();
  add_listing_flags(app, *options);
  app.add_flag("--cases", options->cases, "List every case");
  app.footer(list_examples);
  return [options, &context] {
    const Selection selection = select_for_listing(*options, context);
    if (options->json) {
      print_listing_json(selection, options->cases);
    } else if (options->cases) {
      print_cases(selection.tasks);
    } else {
      print_operators(selection);
    }
    return report_malformed(selection);
  };
}

}  // namespace kb
