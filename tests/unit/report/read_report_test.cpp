#include <cmath>

#include "sample_run.hpp"

namespace kb {
namespace {

/// Only upstream's keys, and the non-finite numbers that Python writes.
constexpr std::string_view upstream_report = R"({
  "framework_version": "1.0.0", "eval_code": "old", "timestamp": "2026-03-01T14:05:09.123456",
  "device": "npu:0", "total_operators": 2, "total_cases": 3, "overall_score": 47.5,
  "setup_info": {"metadata": {"benchmark": "cann"}, "environment": {"npu": "910B2", "cann": null}},
  "operators": [
    {"rel_path": "level3/top_k", "operator": "TopK", "score": 47.5, "compilation_score": 20,
     "function_score": 15, "performance_score": 12.5, "compilation_error": null, "cases": [
      {"case_id": "level3/top_k_1", "status": "success", "elapsed_us": 100, "speedup": 1,
       "baseline_perf_us": 100, "t_hw_us": 20, "perf_score": 0.5, "accuracy": null},
      {"case_id": "level3/top_k_2", "status": "failed", "failure_type": "precision_mismatch",
       "elapsed_us": null, "speedup": 0, "error_msg": "got \"NaN\" [",
       "accuracy": {"metadata": {"max_diff": NaN, "mare": Infinity, "mere": -Infinity}}}]},
    {"rel_path": "add", "operator": "Add", "score": 0, "score_error": "ran on the CPU", "cases": [
      {"case_id": "add_1", "status": "success", "elapsed_us": 5, "baseline_perf_us": 0}]}]})";

TEST(ReadReport, ASavedReportRendersAsItDid) {
  RunRecord run = mixed_run();
  run.operators[2].cases[0].outputs[1].result.max_diff = INFINITY;
  run.warnings = {"not UTF-8: \xff"};
  const Json report = report_of(run);
  const std::string text = to_text(report, 2);
  EXPECT_TRUE(Json::accept(text));
  EXPECT_EQ(all_forms(read_report_text(text)), all_forms(report));
}

TEST(ReadReport, RendersUpstreamsReports) {
  const Json report = read_report_text(upstream_report);
  for (const std::string& form : all_forms(report)) {
    for (const char* part : {"47.5", "of 200", "Level 3", "No level", "NaN", "ran on the CPU"}) {
      EXPECT_THAT(form, HasSubstr(part));
    }
  }
  EXPECT_THAT(render_html(report, KERNEL_BENCH_ROOT "/tasks/description.html"),
              HasSubstr("covers 3 of"));
  EXPECT_EQ(exit_status(report), 1);
}

TEST(ReadReport, NamesTheFileAndTheCause) {
  const std::string counts = R"({"total_operators": 1, "total_cases": 1, )";
  std::string many_keys = "{";
  for (int i = 0; i <= 10'000; ++i) many_keys += fmt::format("\"{}\": 0,", i);
  const std::pair<std::string, const char*> rows[] = {
      {"", "not valid JSON"},
      {to_text(report_of(mixed_run())).substr(0, 500), "not valid JSON"},
      {"\"\\", "not valid JSON"},
      {"[1e999]", "not valid JSON"},
      {"\"\x1b" + std::string(10'000, 'a'), "not valid JSON"},
      {std::string(100'000, '['), "nests too deeply"},
      {many_keys, "too many keys"},
      {"[]", "not a report"},
      {R"({"name": "a package"})", "not a report: 'operators' is missing"},
      {R"({"format_version": 2})", "format version is 2"},
      {R"({"format_version": "1"})", "format_version must be a whole number"},
      {counts + R"("operators": {}})", "operators must be a list"},
      {counts + R"("operators": [{"score": "high"}]})", "operators[0].score must be a number"},
      {counts + R"("operators": [{"cases": [{"status": "ok"}]}]})",
       "operators[0].cases[0].status must be success,"},
      {counts + R"("operators": [{}, {"cases": [{}]}]})", ": operators[1].cases[0].status must be"},
      {"{\n    \"a\": -NaN,\n    \"b\"}", "line 2"},
  };
  for (const auto& row : rows) {
    const std::string message = refusal_of([&] { read_report_text(row.first); });
    EXPECT_THAT(message, testing::AllOf(HasSubstr("saved.json"), HasSubstr(row.second)));
    EXPECT_THAT(message, Not(testing::AnyOf(HasSubstr("json.exception"), HasSubstr("\x1b"))));
    EXPECT_LT(message.size(), 500);
  }
  EXPECT_THAT(refusal_of([] { read_report("absent.json"); }), HasSubstr("cannot read absent.json"));
}

/// A small report in which all that can be shown is there.
Json report_with_everything() {
  RunRecord run = run_of({operator_of("exp", 1, {timed_case(50), wrong_case()})});
  run.warnings = run.operators[0].cases[0].warnings = {"a warning"};
  run.settings = {{"warmup", 3}};
  run.interrupted = true;
  run.operators[0].cases[0].timing->flags = {"noisy"};
  run.operators[0].cases[0].timing->repeated_inputs = {"x"};
  return report_of(run);
}

/// Inside a fence, Markdown shows everything as it is.
std::string outside_fences(std::string_view markdown) {
  std::string outside;
  bool fenced = false;
  for (const std::string_view line : split(markdown, '\n')) {
    if (line == (fenced ? "```" : "```text")) fenced = !fenced;
    if (!fenced) outside += line;
  }
  return outside;
}

void collect_values(Json& value, std::vector<Json*>& values) {
  values.push_back(&value);
  if (!value.is_structured()) return;
  for (Json& member : value) collect_values(member, values);
}

TEST(ReadReport, AnyValueMayBeReplacedWithoutACrashOrInjectedMarkup) {
  const std::string markup = "\"><evil>\x1b[2J|[x](evil)`";
  const Json replacements[] = {
      markup, nullptr, -1e308, 1e308, Json::array({markup}), Json::object({{markup, 1}})};
  Json report = report_with_everything();
  std::vector<Json*> values;
  collect_values(report, values);
  size_t shown = 0;
  for (Json* value : values) {
    for (Json replacement : replacements) {
      value->swap(replacement);
      std::vector<std::string> forms;
      // Any exception but an InputError fails the test.
      refusal_of([&] { forms = all_forms(report); });
      value->swap(replacement);
      if (forms.empty()) continue;
      const std::string prose = outside_fences(forms[1]);
      shown += occurrences(forms[0], "evil") > 0;
      ASSERT_EQ(occurrences(forms[0] + prose, "<evil"), 0);
      ASSERT_EQ(occurrences(forms[0] + forms[1] + forms[2], "\x1b"), 0);
      ASSERT_EQ(occurrences(prose, "[x]") + occurrences(prose, "2J|"), 0);
    }
  }
  EXPECT_GT(shown, 40);
}

}  // namespace
}  // namespace kb
