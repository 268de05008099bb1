#include "report/view.hpp"

#include <algorithm>
#include <charconv>

#include "base/text.hpp"
#include "report/field.hpp"
#include "report/wording.hpp"

namespace kb {
namespace {

/// Upstream scores every suite by this scheme, and does not say so in its reports.
constexpr const char* upstream_scheme = "cann";

CaseStatus read_status(const Field& field) {
  const auto* found = std::ranges::find(case_status_names, field.text());
  if (found == case_status_names.end()) field.reject("success, failed, cascade or skipped");
  return static_cast<CaseStatus>(found - case_status_names.begin());
}

std::vector<Metric> read_metrics(const Field& field) {
  std::vector<Metric> metrics;
  for (const auto& [name, value] : field.members()) {
    metrics.push_back({name, value.number().value_or(std::nan(""))});
  }
  return metrics;
}

OperatorScore read_score(const Field& field) {
  return {.total = field["score"].number().value_or(0),
          .compilation = field["compilation_score"].number().value_or(0),
          .function = field["function_score"].number().value_or(0),
          .performance = field["performance_score"].number().value_or(0),
          .metrics = read_metrics(field["metrics"])};
}

std::vector<WorstView> read_worst(const Field& outputs) {
  std::vector<WorstView> worst;
  for (const Field& output : outputs.items()) {
    const Field element = output["worst_element"];
    if (!element.present()) continue;
    const std::string name = output["name"].text();
    worst.push_back({.output = name.empty() ? "output " + output["index"].scalar() : name,
                     .index = "[" + join(element["index"].texts()) + "]",
                     .actual = element["actual"].scalar(),
                     .expected = element["expected"].scalar()});
  }
  return worst;
}

CaseView read_case(const Field& field, const std::string& task) {
  const std::string id = field["case_id"].scalar();
  const Field timing = field["timing"];
  return {.id = id,
          .number = id.starts_with(task + "_") ? id.substr(task.size() + 1) : id,
          .inputs = field["inputs"].text(),
          .attrs = field["attrs"].text(),
          .note = field["note"].text(),
          .status = read_status(field["status"]),
          .failure_type = field["failure_type"].text(),
          .fault = field["fault"].text(),
          .error = field["error_msg"].text(),
          .timing_error = field["performance_error_msg"].text(),
          .worst = read_worst(field["accuracy"]["output_results"]),
          .max_diff = field["accuracy"]["metadata"]["max_diff"].number(),
          .elapsed_us = field["elapsed_us"].positive(),
          .median_us = timing["median_us"].positive(),
          .spread_us = timing["spread_us"].positive(),
          .baseline_us = field["baseline_perf_us"].positive(),
          .t_hw_us = field["t_hw_us"].positive(),
          .speedup = field["speedup"].positive(),
          .perf_score = field["perf_score"].number(),
          .flags = timing["flags"].texts(),
          .repeated_inputs = timing["repeated_inputs"].texts(),
          .warnings = field["warnings"].texts()};
}

OperatorView read_operator(const Field& field) {
  if (!field.present()) field.reject("an object");
  OperatorView view{.id = field["rel_path"].text(),
                    .name = field["operator"].text(),
                    .target = field["target"].text(),
                    .compilation_error = field["compilation_error"].text(),
                    .task_error = field["task_error"].text(),
                    .score_error = field["score_error"].text(),
                    .totals = {.operators = 1, .score = read_score(field)}};
  if (view.name.empty()) view.name = view.id;
  const std::vector<Field> cases = field["cases"].items();
  view.cases.reserve(cases.size());
  for (const Field& item : cases) {
    const CaseView& added = view.cases.emplace_back(read_case(item, view.id));
    view.totals.add_case(added.status,
                         added.status == CaseStatus::success ? added.speedup : std::nullopt);
  }
  return view;
}

/// Upstream gives the level only as a part of the task's path.
int64_t read_level(const Field& field) {
  if (const auto level = field["level"].integer()) return *level;
  const std::string path = field["rel_path"].text();
  constexpr std::string_view prefix = "level";
  int64_t level = 0;
  for (const std::string_view part : split(path, '/')) {
    if (part.starts_with(prefix)) {
      std::from_chars(part.data() + prefix.size(), part.data() + part.size(), level);
    }
  }
  return level;
}

void read_scheme(const Field& field, ReportView& view) {
  if (field.present()) {
    view.scheme = field["name"].text();
    view.scheme_description = field["description"].text();
    view.full_marks = read_score(field["full_marks"]);
    return;
  }
  SchemeRegistry schemes("scoring scheme");
  add_builtin_schemes(schemes);
  view.scheme = upstream_scheme;
  view.scheme_description = schemes.get(upstream_scheme)->description();
  view.full_marks = schemes.get(upstream_scheme)->full_marks();
}

void read_wall_time(const Field& field, ReportView& view) {
  view.wall_seconds = field["total_s"].positive();
  double rest = view.wall_seconds.value_or(0);
  for (const auto& [name, seconds] : field["phases"].members()) {
    if (!seconds.positive()) continue;
    rest -= view.phases.emplace_back(as_words(name), *seconds.positive()).second;
  }
  std::ranges::stable_sort(view.phases, std::greater(), &std::pair<std::string, double>::second);
  // Less than a millisecond is rounding.
  if (rest >= 1e-3) view.phases.emplace_back("other", rest);
}

void add_entry(SetupGroup& group, const std::string& key, const std::string& value) {
  if (!value.empty()) group.entries.emplace_back(as_words(key), value);
}

SetupGroup read_group(const std::string& title, const Field& field) {
  SetupGroup group{.title = title};
  for (const auto& [key, value] : field.members()) add_entry(group, key, value.scalar());
  return group;
}

std::vector<SetupGroup> read_setup(const Field& root) {
  SetupGroup run = read_group("Run", root["setup_info"]["metadata"]);
  for (const char* key : {"eval_code", "submission", "device", "hardware"}) {
    add_entry(run, key, root[key].text());
  }
  SetupGroup settings = read_group("Settings", root["settings"]);
  add_entry(settings, "scoring_scheme", root["scoring_scheme"]["name"].text());
  for (const char* key : {"checker", "public_seed", "key_fingerprint"}) {
    add_entry(settings, key, root[key].scalar());
  }
  for (const auto& [key, label] :
       {std::pair("baseline_sources", "baselines"), std::pair("t_hw_sources", "hardware bounds")}) {
    std::vector<std::string> sources;
    for (const auto& [source, count] : root["anchors"][key].members()) {
      sources.push_back(source + " (" + count.scalar() + ")");
    }
    add_entry(settings, label, join(sources));
  }
  std::vector groups{run, read_group("Environment", root["setup_info"]["environment"]), settings};
  std::erase_if(groups, [](const SetupGroup& group) { return group.entries.empty(); });
  return groups;
}

void read_hidden(const Field& root, ReportView& view) {
  const Field hidden = root["hidden"];
  view.has_hidden = hidden.present();
  std::map<std::string_view, OperatorView*> parents;
  for (OperatorView& parent : view.operators) parents.emplace(parent.id, &parent);
  for (const Field& field : hidden["operators"].items()) {
    OperatorView part = read_operator(field);
    if (!parents.contains(part.id)) field["rel_path"].reject("that of a public operator");
    OperatorView* parent = parents[part.id];
    std::ranges::move(part.cases, std::back_inserter(parent->cases));
    parent->hidden.add(part.totals);
    view.hidden.add(part.totals);
  }
  for (auto& [number, level] : view.levels) {
    for (const size_t position : level.operators) level.hidden.add(view.operators[position].hidden);
  }
  for (const std::string& reason : hidden["summary"]["incomplete_reasons"].texts()) {
    if (reason != interrupted_reason) view.incomplete_reasons.push_back(reason + " (hidden)");
  }
}

}  // namespace

ReportView view_of(const Json& report) {
  const Field root(report);
  const Field summary = root["summary"];
  ReportView view{.eval_code = root["eval_code"].text(),
                  .bench = root["setup_info"]["metadata"]["benchmark"].text(),
                  .submission = root["submission"].text(),
                  .device = root["device"].text(),
                  .timestamp = root["timestamp"].text(),
                  .score = root["overall_score"].number(),
                  .score_unavailable_reason = summary["score_unavailable_reason"].text(),
                  .suite_max_score = summary["suite_max_score"].positive(),
                  .suite_metrics = read_metrics(summary["suite_metrics"]),
                  .built = root["result_stage"].text() != "compile_failed",
                  .public_seed = root["public_seed"].integer(),
                  .anchor_note = root["anchors"]["note"].text(),
                  .incomplete_reasons = summary["incomplete_reasons"].texts(),
                  .warnings = root["warnings"].texts(),
                  .setup = read_setup(root)};
  read_scheme(root["scoring_scheme"], view);
  read_wall_time(root["wall_time"], view);
  for (const Field& field : root["operators"].items()) {
    LevelView& level = view.levels[read_level(field)];
    level.operators.push_back(view.operators.size());
    const OperatorView& added = view.operators.emplace_back(read_operator(field));
    level.totals.add(added.totals);
    view.totals.add(added.totals);
    view.built = view.built && added.compilation_error.empty();
  }
  for (const Field& field : root["levels"].items()) {
    const auto level = view.levels.find(read_level(field));
    if (level == view.levels.end()) continue;
    level->second.suite_metrics = read_metrics(field["suite_metrics"]);
  }
  read_hidden(root, view);
  return view;
}

}  // namespace kb
