#include <cmath>

#include "sample_run.hpp"

namespace kb {
namespace {

/// `expected` is JSON text: an object whose members `actual` must have too.
void expect_members(const Json& actual, const char* expected) {
  const Json members = Json::parse(expected);
  for (const auto& [key, value] : members.items()) EXPECT_EQ(actual.at(key), value) << key;
}

const Json& first_case(const Json& report) {
  return report.at("operators").at(0).at("cases").at(0);
}

TEST(MakeReport, SumsOperatorsIntoLevelsAndTheTotal) {
  const Json report = report_of(mixed_run());
  expect_members(report, R"({"format_version": 1, "overall_score": 135, "total_operators": 3,
      "total_cases": 6, "passed_cases": 3, "failed_cases": 2, "result_stage": "final"})");
  expect_members(report["summary"], R"({"overall_score": 135, "max_score": 300, "pass_rate": 0.5,
      "suite_max_score": 900, "cascade_cases": 1, "skipped_cases": 1, "genuine_pass_rate": 0.6})");
  EXPECT_DOUBLE_EQ(report["summary"]["geomean_speedup"].get<double>(), std::cbrt(5));
  expect_members(report["levels"][0], R"({"level": 1, "score": 97.5, "max_score": 200})");
  expect_members(report["levels"][1], R"({"level": 2, "score": 37.5, "max_score": 100})");
  expect_members(report["operators"][0], R"({"score": 37.5, "failed_cases": 0, "skipped_cases": 1,
      "compile_runtime_fail_cases": 0})");
  expect_members(report["operators"][1], R"({"score": 87.5, "compilation_score": 20,
      "compile_runtime_score": 20, "function_score": 30, "performance_score": 37.5,
      "avg_speedup": 3})");
  expect_members(report["operators"][2], R"({"score": 10, "failed_cases": 2,
      "compile_runtime_fail_cases": 1, "avg_speedup": 0, "geomean_speedup": null})");
  expect_members(report["wall_time"], R"({"total_s": 10, "phases": {"build": 5, "reference": 4}})");
}

TEST(MakeReport, KeepsEveryKeyOfUpstream) {
  const std::string figures =
      " mere mare max_diff mean_diff small_value_error_count small_value_cpu_error_count "
      "small_value_total_count small_value_passed cancel_error_count cancel_cpu_error_count "
      "cancel_total_count cancel_passed";
  const std::pair<const char*, std::string> rows[] = {
      {"",
       "framework_version tasks_version eval_code timestamp device total_operators total_cases "
       "passed_cases failed_cases overall_score summary setup_info operators result_stage "
       "contains_performance"},
      {"/summary",
       "total_operators total_cases passed_cases failed_cases cascade_cases pass_rate "
       "genuine_pass_rate overall_score"},
      {"/setup_info/metadata",
       "framework tasks_version date agent_skill base_model harness benchmark license"},
      {"/setup_info/environment",
       "npu cpu cann driver pytorch pytorch_npu torchvision python os docker"},
      {"/operators/0",
       "rel_path operator total_cases passed_cases failed_cases pass_rate avg_speedup "
       "score compilation_score compile_runtime_score compile_runtime_fail_cases function_score "
       "performance_score cases compilation_error subprocess_failure_reason score_error_code "
       "score_error"},
      {"/operators/0/cases/1",
       "rel_path operator case_id status elapsed_us op_times error_msg "
       "performance_error_msg device timestamp accuracy speedup baseline_perf_us t_hw_us "
       "perf_score "
       "_perf_result failure_type perf_recheck"},
      {"/operators/0/cases/0/op_times", "device_kernels trace_view"},
      {"/operators/0/cases/0/accuracy", "passed error_msg output_results metadata threshold"},
      {"/operators/0/cases/0/accuracy/metadata",
       "checker_name mismatch_count total_count mismatch_ratio failure_type trial" + figures},
      {"/operators/0/cases/0/accuracy/output_results/0",
       "index name dtype passed error_msg mismatch_count total_count dtype_category threshold "
       "max_abs_diff normal_error_count normal_cpu_error_count normal_total_count normal_passed" +
           figures},
  };
  const Json report = report_of(mixed_run());
  for (const auto& [place, keys] : rows) {
    for (const std::string_view key : split(keys, ' ')) {
      EXPECT_TRUE(report.at(Json::json_pointer(place)).contains(std::string(key)))
          << place << " " << key;
    }
  }
}

TEST(MakeReport, NamesTheStatusTypeAndFaultOfEachFailure) {
  struct Row {
    Fault fault;
    FailureType type;
    const char* words;
    int exit_status;
  };
  const Row rows[] = {
      {Fault::candidate, FailureType::precision_mismatch, "failed precision_mismatch candidate", 1},
      {Fault::candidate, FailureType::compile_runtime_error,
       "failed compile_runtime_error candidate", 1},
      {Fault::candidate, FailureType::timeout, "failed timeout candidate", 1},
      {Fault::candidate, FailureType::oom_killed, "failed oom_killed candidate", 1},
      {Fault::candidate, FailureType::subprocess_failure, "failed subprocess_failure candidate", 1},
      {Fault::candidate, FailureType::build_failed, "cascade compile_runtime_error candidate", 1},
      {Fault::task, FailureType::timeout, "skipped skipped task", 3},
      {Fault::harness, FailureType::skipped, "skipped skipped harness", 3},
  };
  for (const Row& row : rows) {
    const Json report =
        report_of(run_of({operator_of("exp", 1, {failed_case(row.fault, row.type)})}));
    const Json& item = first_case(report);
    EXPECT_EQ(join({item["status"], item["failure_type"], item["fault"]}, " "), row.words);
    expect_members(item, R"({"elapsed_us": null, "perf_score": null, "accuracy": null})");
    EXPECT_EQ(exit_status(report), row.exit_status) << row.words;
    EXPECT_EQ(report["summary"]["incomplete"], row.exit_status == 3) << row.words;
  }
}

TEST(MakeReport, GivesTheFiguresOfTheOutputThatFailed) {
  const Json accuracy =
      first_case(report_of(run_of({operator_of("exp", 1, {wrong_case()})})))["accuracy"];
  expect_members(accuracy, R"({"passed": false, "error_msg": "2 elements are off"})");
  expect_members(accuracy["metadata"],
                 R"({"max_diff": 0.25, "total_count": 8, "mismatch_ratio": 0.25,
      "small_value_error_count": 2, "small_value_cpu_error_count": null})");
  expect_members(accuracy["output_results"][1]["worst_element"],
                 R"({"index": [1, 2], "actual": "0.625", "expected": "0.875"})");
}

TEST(MakeReport, AllcloseHasTolerancesInPlaceOfRelativeErrors) {
  CaseRecord record = timed_case(50);
  record.outputs[0].result.atol = 0.5;
  record.outputs[0].result.rtol = 0.25;
  const Json metadata =
      first_case(report_of(run_of({operator_of("exp", 1, {record})})))["accuracy"]["metadata"];
  expect_members(metadata, R"({"atol": 0.5, "rtol": 0.25})");
  EXPECT_FALSE(metadata.contains("mere"));
}

TEST(MakeReport, AFailedBuildScoresNothing) {
  const Json report = report_of(failed_build("a.cpp:1: error: no\nmore"), "cann_build");
  expect_members(report,
                 R"({"overall_score": 0, "failed_cases": 0, "result_stage": "compile_failed"})");
  expect_members(report["summary"], R"({"cascade_cases": 4, "incomplete": false})");
  expect_members(first_case(report),
                 R"({"status": "cascade", "error_msg": "compile failed: a.cpp:1: error: no"})");
  EXPECT_EQ(exit_status(report), 1);
  EXPECT_EQ(first_case(report_of(failed_build(std::string(500, 'e'))))["error_msg"],
            "compile failed: " + std::string(179, 'e') + "…");
}

TEST(MakeReport, HasNoOverallScoreWithoutTiming) {
  RunRecord run = run_of({operator_of("exp", 1, {CaseRecord{}})});
  run.timed = false;
  const Json report = report_of(run);
  expect_members(
      report,
      R"({"overall_score": null, "contains_performance": false, "result_stage": "correctness"})");
  expect_members(report["summary"], R"json({"overall_score": null, "incomplete": false,
      "score_unavailable_reason": "timing was off (--no-perf)"})json");
  expect_members(report["levels"][0], R"({"score": null})");
  expect_members(report["operators"][0], R"({"score": 50})");
  EXPECT_EQ(exit_status(report), 0);
}

TEST(MakeReport, FaultsOfOthersMarkTheScoreIncompleteAndWinTheExitStatus) {
  const std::pair<const char*, void (*)(RunRecord&)> rows[] = {
      {"the run was interrupted", [](RunRecord& run) { run.interrupted = true; }},
      {"1 task could not be read",
       [](RunRecord& run) { run.operators.push_back({.task_error = "bad YAML"}); }},
      {"1 case passed without a time or anchors",
       [](RunRecord& run) { run.operators[0].cases[0].timing_failure = Failure{}; }},
  };
  for (const auto& [reason, spoil] : rows) {
    RunRecord run = run_of({operator_of("exp", 1, {CaseRecord{}, wrong_case()})});
    spoil(run);
    const Json report = report_of(run);
    expect_members(report["summary"], R"({"incomplete": true, "overall_score": 35})");
    EXPECT_EQ(report["summary"]["incomplete_reasons"], Json::array({reason}));
    EXPECT_EQ(exit_status(report), 3) << reason;
    for (const std::string& form : all_forms(report)) EXPECT_THAT(form, HasSubstr(reason));
  }
}

class EndlessScheme : public ScoringScheme {
 public:
  std::string description() const override { return ""; }
  std::optional<double> score_case(const CaseFacts&) const override { return std::nullopt; }
  OperatorScore score_operator(std::span<const CaseFacts>, bool) const override {
    return {.total = INFINITY};
  }
};

TEST(MakeReport, SurvivesWhatAPluginsCheckerAndSchemeGiveIt) {
  CaseRecord record = wrong_case();
  record.outputs[1].result.metadata = "not JSON";
  const Json report =
      make_report(run_of({operator_of("exp", 1, {record})}), "", "", EndlessScheme());
  EXPECT_EQ(report["operators"][0]["cases"][0]["accuracy"]["metadata"]["text"], "not JSON");
  expect_members(report["summary"], R"({"incomplete": true, "overall_score": 0})");
}

TEST(MakeReport, SaysWhenAScoreIsNotComparableOrTheSeedIsPublic) {
  RunRecord run = mixed_run();
  for (const std::string& form : all_forms(report_of(run))) {
    EXPECT_THAT(form, Not(testing::AnyOf(HasSubstr("not comparable"), HasSubstr("public seed"))));
  }
  run.operators[1].cases[0].anchors.t_hw_source = "measured";
  run.public_seed = 0;
  const Json report = report_of(run);
  expect_members(report["anchors"],
                 R"({"measured": true, "t_hw_sources": {"910b2.json": 2, "measured": 1}})");
  for (const std::string& form : all_forms(report)) {
    EXPECT_THAT(form, testing::AllOf(HasSubstr("not comparable"), HasSubstr("public seed 0")));
  }
}

}  // namespace
}  // namespace kb
