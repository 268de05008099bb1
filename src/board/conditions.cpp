#include "board/conditions.hpp"

#include <algorithm>
#include <ctime>
#include <set>

#include "base/text.hpp"
#include "report/field.hpp"
#include "suite/anchors.hpp"

namespace kb {
namespace {

bool is_upstreams(const Field& root) { return !root["format_version"].present(); }

std::string recorded(const Field& field) {
  const std::string text = field.scalar();
  return text.empty() ? "not recorded" : text;
}

std::string hardware_of(const Field& root) {
  if (const std::string id = root["hardware"].text(); !id.empty()) return id;
  const Field environment = root["setup_info"]["environment"];
  if (root["device"].text().starts_with("cpu")) return "CPU " + recorded(environment["cpu"]);
  return hardware_id(recorded(environment["npu"]));
}

std::string anchors_of(const Field& root) {
  if (is_upstreams(root)) return "published";
  std::set<std::string> sources;
  if (const std::string version = root["suite"]["anchors_version"].text(); !version.empty()) {
    return "published, " + version;
  }
  for (const char* key : {"baseline_sources", "t_hw_sources"}) {
    for (const auto& [source, count] : root["anchors"][key].members()) sources.insert(source);
  }
  sources.erase("measured");
  return sources.empty() ? "measured" : "published, " + join({sources.begin(), sources.end()});
}

std::string cases_of(const Field& root, const ReportView& view) {
  if (!is_upstreams(root)) {
    const std::string numbers = root["settings"]["case_id"].scalar();
    return numbers.empty() ? std::string(all_cases) : "only " + numbers;
  }
  if (root["result_stage"].text() == "performance") return "only those that passed";
  // Upstream does not record --case-id, which leaves each operator with the same one case.
  std::set<std::string> numbers;
  for (const OperatorView& record : view.operators) {
    if (is_placeholder(record)) continue;
    for (const CaseView& item : record.cases) numbers.insert(item.number);
  }
  return numbers.size() == 1 ? "only " + *numbers.begin() : std::string(all_cases);
}

std::string timing_of(const Field& root) {
  const std::string strategy = root["settings"]["perf_metric_strategy"].text();
  return strategy.empty() ? "on" : "on, by " + strategy;
}

std::string sandbox_of(const Field& sandbox) {
  // Every mechanism enforces the same policy.
  return !sandbox.present() || sandbox.scalar() == "off" ? recorded(sandbox) : "on";
}

}  // namespace

std::optional<int64_t> seconds_of(std::string timestamp) {
  std::ranges::replace(timestamp, ' ', 'T');
  std::tm parts{};
  if (strptime(timestamp.c_str(), "%Y-%m-%dT%H:%M:%S", &parts) == nullptr) return std::nullopt;
  return timegm(&parts);
}

bool is_placeholder(const OperatorView& view) { return view.name == "<submission>"; }

bool is_timed(const Json& report, const ReportView& view) {
  const Field root(report);
  if (!is_upstreams(root)) return view.score.has_value();
  if (!view.built && view.totals.passed() == 0) return true;
  // Upstream's single pass gives a score with --no-perf too.
  const auto has_time = [](const OperatorView& record) {
    return std::ranges::any_of(record.cases,
                               [](const CaseView& item) { return item.elapsed_us.has_value(); });
  };
  return view.score && (view.totals.passed() == 0 || std::ranges::any_of(view.operators, has_time));
}

std::vector<Condition> conditions_of(const Json& report, const ReportView& view) {
  const Field root(report);
  const Field settings = root["settings"];
  const bool upstream = is_upstreams(root);
  const Field suite_version = root["suite"]["version"];
  const bool stops = settings["stop_at_first_failure"].scalar() == "true";
  const bool timed = is_timed(report, view);
  return {
      {std::string(hardware_condition), hardware_of(root), Affects::times},
      {std::string(bench_condition), root["bench"].present() ? root["bench"].text() : view.bench},
      {"Suite version", recorded(suite_version.present() ? suite_version : root["tasks_version"]),
       Affects::selection},
      {std::string(cases_condition), cases_of(root, view), Affects::selection},
      {"Anchors", timed ? anchors_of(root) : "unused", Affects::scores},
      {"Scoring", timed ? view.scheme : "cases passed", Affects::scores},
      {"Timing", timed ? timing_of(root) : "off", Affects::times},
      {"Judge", upstream ? "CANN Bench " + recorded(root["framework_version"])
                         : std::string("kernel-bench")},
      {"Guard", recorded(settings["torch_op_guard_mode"])},
      {"Sandbox", sandbox_of(settings["sandbox"])},
      {"Checker", recorded(root["checker"])},
      {"Golden precision", recorded(settings["golden_precision"])},
      {"Input distribution", recorded(settings["input_dist"])},
      {"Inputs from", upstream || view.public_seed ? "a public seed" : "a secret key",
       Affects::scores},
      {"After a failure", stops ? "stops" : "goes on"},
  };
}

}  // namespace kb
