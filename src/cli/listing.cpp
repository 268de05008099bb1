#include "cli/listing.hpp"

#include <cmath>

#include "suite/spec_fields.hpp"

namespace kb {
namespace {

Json error_or_null(const std::string& error) { return error.empty() ? Json() : Json(error); }

/// Strict JSON has no infinity or NaN, so they are spelt as cases files may spell them.
Json with_spelt_numbers(Json value) {
  if (value.is_number_float() && !std::isfinite(value.get<double>())) {
    return fmt::to_string(value.get<double>());
  }
  if (value.is_structured()) {
    for (Json& item : value) item = with_spelt_numbers(std::move(item));
  }
  return value;
}

}  // namespace

void add_listing_flags(CLI::App& app, ListingOptions& options) {
  add_selection_flags(app, options.settings);
  app.add_flag("--json", options.json, "Print JSON");
}

Selection select_for_listing(const ListingOptions& options, const Context& context) {
  return select_tasks(options.settings.filter,
                      context.registries.benches.get(options.settings.bench_name),
                      context.registries, context.installation);
}

Json task_listing(const SelectedTask& task) {
  const TaskSpec& spec = task.spec;
  return {{"rel_path", spec.id},
          {"operator", spec.name},
          {"function", spec.function_name},
          {"level", spec.level},
          {"category", spec.category},
          {"schema", spec.schema},
          {"total_cases", task.cases.size()},
          {"error", error_or_null(spec.error)}};
}

Json case_listing(const TaskSpec& task, const CaseSpec& spec) {
  const Json fields = input_fields(spec);
  return {{"case_id", spec.id},
          {"case_num", spec.number},
          {"rel_path", task.id},
          {"operator", task.name},
          {"level", task.level},
          {"input_shape", fields["input_shapes"]},
          {"dtype", fields["dtypes"]},
          {"value_range", with_spelt_numbers(fields["value_ranges"])},
          {"attrs", with_spelt_numbers(spec.attrs)},
          {"note", spec.note},
          {"error", error_or_null(spec.error)}};
}

void print_cases(const std::vector<SelectedTask>& tasks) {
  std::vector<std::vector<std::string>> rows{{"Case", "Inputs", "Attributes", "Note"}};
  for (const SelectedTask& task : tasks) {
    for (const CaseSpec& spec : task.cases) {
      rows.push_back({spec.id, spec.error.empty() ? describe_inputs(spec) : "(malformed)",
                      describe_attrs(spec), spec.note});
    }
  }
  print_table(rows);
}

int report_malformed(const Selection& selection) {
  std::fflush(stdout);
  int status = 0;
  const auto report = [&](const std::string& error) {
    if (error.empty()) return;
    print_problem(error);
    status = exit_bad_input;
  };
  for (const SelectedTask& task : selection.tasks) {
    for (const std::string& warning : task.spec.warnings) print_problem("warning: " + warning);
    report(task.spec.error);
    for (const CaseSpec& spec : task.cases) report(spec.error);
  }
  return status;
}

}  // namespace kb
