#pragma once

#include "report/sample_run.hpp"

namespace kb {

/// Its samples lie within `scatter` of the time, as a share. The baseline is 10 ms, the bound 1 ms.
inline CaseRecord sampled_case(double us, double scatter = 0.01, int samples = 5) {
  CaseRecord record = timed_case(us);
  std::vector<double> times;
  times.reserve(samples);
  for (int i = 0; i < samples; ++i) times.push_back(us * (1 + scatter * (i % 5 - 2) / 2));
  record.timing = Timing{.elapsed_us = us, .median_us = us, .samples_us = times};
  record.anchors.baseline_us = 10'000;
  record.anchors.t_hw_us = 1'000;
  return record;
}

inline OperatorRecord steady_operator(const std::string& name, int level, double us,
                                      size_t cases = 4) {
  OperatorRecord record = operator_of(name, level, std::vector(cases, sampled_case(us)));
  record.category = level == 1 ? "Elementwise" : "Reduction";
  return record;
}

/// With the default settings, and the suite's own account of itself.
inline Json labelled_report(const std::string& model, std::vector<OperatorRecord> operators) {
  RunRecord run = run_of(std::move(operators));
  run.base_model = model;
  run.hardware = "910b2";
  run.hidden_per_operator = std::ranges::any_of(run.operators, [](const OperatorRecord& record) {
    return std::ranges::any_of(record.cases, &CaseRecord::hidden);
  });
  run.settings = {{"torch_op_guard_mode", "block"}, {"sandbox", "namespaces"}};
  Json report = report_of(run);
  report["suite"] = {{"version", "v1"},
                     {"anchors_version", "a1"},
                     {"levels", {{"1", 5}, {"2", 4}}},
                     {"categories", {{"Elementwise", 5}, {"Reduction", 4}}}};
  return report;
}

inline Json exp_report(const std::string& model, double us, size_t cases = 4) {
  return labelled_report(model, {steady_operator("exp", 1, us, cases)});
}

inline OperatorRecord with_hidden(OperatorRecord record, std::vector<CaseRecord> cases) {
  int number = 0;
  for (CaseRecord& item : cases) {
    item.id = fmt::format("{}_hidden{}", record.id, ++number);
    item.hidden = true;
    record.cases.push_back(std::move(item));
  }
  return record;
}

/// The same run as upstream would report it.
inline Json as_upstreams(Json report) {
  for (const char* key : {"format_version", "hardware", "bench", "checker", "settings", "suite",
                          "anchors", "hidden", "scoring_scheme", "levels", "summary"}) {
    report.erase(key);
  }
  report["device"] = "npu:0";
  report["tasks_version"] = "1.0.0";
  report["setup_info"]["environment"]["npu"] = "Ascend910_9362";
  for (Json& record : report["operators"]) {
    for (const char* key : {"level", "category"}) record.erase(key);
    for (Json& item : record["cases"]) {
      for (const char* key : {"timing", "inputs", "attrs", "fault"}) item.erase(key);
    }
  }
  return report;
}

inline Json changed(Json report, const char* pointer, Json value) {
  report[Json::json_pointer(pointer)] = std::move(value);
  return report;
}

}  // namespace kb
