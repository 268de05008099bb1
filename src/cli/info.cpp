#include "cli/listing.hpp"

namespace kb {
namespace {

constexpr const char* info_examples = R"(Examples:
  kernel-bench info --operator Softmax
  kernel-bench info --task-dir examples/tasks --operator add --json)";

Json info_json(const SelectedTask& task) {
  const TaskSpec& spec = task.spec;
  Json info = task_listing(task);
  info["description"] = spec.description;
  info["directory"] = spec.directory.string();
  info["inputs"] = spec.input_names;
  info["outputs"] = Json::array();
  for (const OutputSpec& output : spec.outputs) {
    Json dtypes = Json::array();
    for (const DType dtype : output.dtypes) dtypes.push_back(name_of(dtype));
    info["outputs"].push_back({{"name", output.name},
                               {"dtype", dtypes},
                               {"compare", output.compare},
                               {"validate", output.validate},
                               {"index_check", output.index_rule.has_value()}});
  }
  info["precision_thresholds"] = spec.thresholds;
  info["cases"] = Json::array();
  for (const CaseSpec& item : task.cases) info["cases"].push_back(case_listing(spec, item));
  return info;
}

void print_info(const SelectedTask& task) {
  const TaskSpec& spec = task.spec;
  std::vector<std::string> outputs;
  for (const OutputSpec& output : spec.outputs) {
    const char* unusual = output.index_rule ? " (checked as indices)" : " (not checked)";
    if (output.validate) unusual = " (checked by validate_outputs)";
    outputs.push_back(output.name + (output.compare ? "" : unusual));
  }
  std::vector<std::string> thresholds;
  thresholds.reserve(spec.thresholds.size());
  for (const auto& [dtype, value] : spec.thresholds) {
    thresholds.push_back(fmt::format("{} {}", dtype, value));
  }
  print_table({{"Operator", spec.name},
               {"Schema", spec.schema},
               {"Level", std::to_string(spec.level)},
               {"Category", spec.category},
               {"Description", spec.description},
               {"Inputs", join(spec.input_names)},
               {"Outputs", join(outputs)},
               {"Thresholds", thresholds.empty() ? "the defaults" : join(thresholds)},
               {"Directory", spec.directory.string()}});
  fmt::print("\n");
  print_cases({task});
}

}  // namespace

Action define_info(CLI::App& app, const Context& context) {
  const auto options = std::make_shared<ListingOptions>();
  add_listing_flags(app, *options);
  app.footer(info_examples);
  return [options, &context] {
    const Selection selection = select_for_listing(*options, context);
    if (selection.tasks.size() > 1) {
      throw InputError(
          "info describes one operator, and {} are selected; pick one, as with --operator {}. "
          "'list' shows them all",
          selection.tasks.size(), selection.tasks.front().spec.id);
    }
    if (options->json) {
      fmt::print("{}\n", to_text(info_json(selection.tasks.front()), 2));
    } else {
      print_info(selection.tasks.front());
    }
    return report_malformed(selection);
  };
}

}  // namespace kb
