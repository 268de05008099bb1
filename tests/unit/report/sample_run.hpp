#pragma once

#include <gmock/gmock.h>

#include "base/error.hpp"
#include "report/report.hpp"

namespace kb {

using testing::HasSubstr;
using testing::Not;

/// Against a baseline of 100 µs and a bound of 20 µs.
inline CaseRecord timed_case(double elapsed_us) {
  return {.inputs = "float16[2, 3]",
          .outputs = {{.name = "y", .result = {.passed = true, .total_count = 6}}},
          .timing = Timing{.elapsed_us = elapsed_us,
                           .median_us = elapsed_us,
                           .spread_us = 4,
                           .samples_us = {elapsed_us}},
          .anchors = {.baseline_us = 100,
                      .t_hw_us = 20,
                      .baseline_source = "910b2.json",
                      .t_hw_source = "910b2.json"}};
}

inline CaseRecord failed_case(Fault fault, FailureType type, std::string message = "the cause") {
  return {.failure = Failure{fault, type, std::move(message)}};
}

inline CaseRecord wrong_case() {
  CaseRecord record = failed_case(Fault::candidate, FailureType::precision_mismatch, "y is off");
  record.outputs = {{.name = "mask", .result = {.passed = true, .total_count = 2}},
                    {.index = 1,
                     .name = "y",
                     .result = {.cause = "2 elements are off",
                                .worst = WorstElement{{1, 2}, "0.625", "0.875"},
                                .total_count = 6,
                                .mismatch_count = 2,
                                .max_diff = 0.25,
                                .regions = Regions{.small = {.total = 3, .errors = 2}}}}};
  return record;
}

inline OperatorRecord operator_of(const std::string& name, int level,
                                  std::vector<CaseRecord> cases) {
  OperatorRecord record{.id = fmt::format("level{}/{}", level, name),
                        .name = name,
                        .level = level,
                        .cases = std::move(cases)};
  int64_t number = 0;
  for (CaseRecord& item : record.cases) {
    item.number = ++number;
    item.id = fmt::format("{}_{}", record.id, number);
  }
  return record;
}

inline RunRecord run_of(std::vector<OperatorRecord> operators) {
  return {.bench = "cann",
          .checker = "relative_error",
          .device = "cpu",
          .suite_operators = 9,
          .wall_seconds = 10,
          .phases = {{"build", 2}, {"reference", 4}, {"build", 3}},
          .operators = std::move(operators)};
}

/// Scores 87.5 for exp, 10 for sigmoid and 37.5 for softmax.
inline RunRecord mixed_run() {
  return run_of(
      {operator_of("softmax", 2, {timed_case(100), failed_case(Fault::task, FailureType::timeout)}),
       operator_of("exp", 1, {timed_case(100), timed_case(20)}),
       operator_of("sigmoid", 1,
                   {wrong_case(), failed_case(Fault::candidate, FailureType::timeout)})});
}

inline RunRecord failed_build(const std::string& diagnostics) {
  const std::vector cases(2, failed_case(Fault::candidate, FailureType::build_failed));
  RunRecord run = run_of({operator_of("exp", 1, cases), operator_of("softmax", 2, cases)});
  run.built = false;
  for (OperatorRecord& record : run.operators) record.compilation_error = diagnostics;
  return run;
}

inline Json report_of(const RunRecord& run, const std::string& scheme = "cann") {
  SchemeRegistry schemes("scoring scheme");
  add_builtin_schemes(schemes);
  return make_report(run, "trial", scheme, *schemes.get(scheme));
}

/// HTML, Markdown and the summary.
inline std::vector<std::string> all_forms(const Json& report) {
  return {render_html(report, {}), render_markdown(report), render_summary(report, false)};
}

inline Json read_report_text(std::string_view text) {
  const TemporaryDirectory directory;
  write_file(directory.path() / "saved.json", text);
  return read_report(directory.path() / "saved.json");
}

/// The message of the InputError that `action` throws.
inline std::string refusal_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

inline size_t occurrences(std::string_view text, std::string_view part) {
  size_t count = 0;
  for (size_t at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1))
    ++count;
  return count;
}

}  // namespace kb
