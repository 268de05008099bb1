#include "report/public_view.hpp"

#include "report/sample_run.hpp"

namespace kb {
namespace {

std::string all_that_is_shown(const RunRecord& run) {
  const Json view = public_view(report_of(run));
  return to_text(view) + join(all_forms(view));
}

RunRecord run_with_hidden(const std::vector<CaseRecord>& hidden) {
  RunRecord run = run_of({operator_of("exp", 1, {timed_case(100)})});
  run.hidden_per_operator = static_cast<int>(hidden.size());
  for (CaseRecord item : hidden) {
    item.hidden = true;
    item.id = fmt::format("level1/exp_hidden{}", 70 + run.operators[0].cases.size());
    run.operators[0].cases.push_back(item);
  }
  return run;
}

TEST(PublicView, KeepsScoresAndVerdict) {
  for (const RunRecord& run : {mixed_run(), failed_build("error: no such type"),
                               run_with_hidden({wrong_case(), timed_case(50)})}) {
    const Json report = report_of(run);
    const Json view = public_view(report);
    EXPECT_EQ(view["summary"], report["summary"]);
    EXPECT_EQ(view["hidden"].contains("summary"), run.hidden_per_operator > 0);
    EXPECT_EQ(exit_status(read_report_text(to_text(view))), exit_status(report));
  }
  EXPECT_THAT(all_that_is_shown(failed_build("error: no such type")), HasSubstr("no such type"));
}

TEST(PublicView, DoesNotDependOnExpectedValues) {
  const auto shown_for = [](double figure) {
    CaseRecord item = wrong_case();
    for (OutputRecord& output : item.outputs) {
      OutputResult& result = output.result;
      result.mere = result.mare = result.max_diff = result.mean_diff = figure;
      result.regions = Regions{.small = {.total = static_cast<uint64_t>(figure)}};
      if (result.passed) continue;
      item.failure->message = result.cause = fmt::format("one is off by {}", figure);
      result.worst = WorstElement{{static_cast<int64_t>(figure)}, "0", fmt::to_string(figure)};
    }
    return all_that_is_shown(run_of({operator_of("exp", 1, {item})}));
  };
  EXPECT_EQ(shown_for(3), shown_for(5));
  EXPECT_THAT(shown_for(3), HasSubstr("output y: 2 of 6 values are wrong"));
}

TEST(PublicView, TellsOnlyHowManyHiddenCasesFailed) {
  CaseRecord raised = failed_case(Fault::candidate, FailureType::compile_runtime_error, "SECRET");
  raised.inputs = raised.attrs = raised.note = "SECRET";
  raised.warnings = {"SECRET"};
  CaseRecord passed = timed_case(50);
  passed.inputs = "SECRET";
  RunRecord run = run_with_hidden({raised, passed});
  run.warnings = {"the golden rejected SECRET"};
  EXPECT_THAT(all_that_is_shown(run), Not(HasSubstr("SECRET")));
  EXPECT_THAT(all_that_is_shown(run), HasSubstr("1/2 passed"));
  EXPECT_EQ(all_that_is_shown(run_with_hidden({raised, passed})),
            all_that_is_shown(run_with_hidden({passed, raised})));
}

TEST(PublicView, WithholdsWhatTasksAndTheHarnessSay) {
  CaseRecord untimed = timed_case(50);
  untimed.timing_failure = Failure{Fault::task, FailureType::skipped, "SECRET"};
  RunRecord run =
      run_of({operator_of("exp", 1,
                          {failed_case(Fault::task, FailureType::skipped, "SECRET"),
                           failed_case(Fault::harness, FailureType::skipped, "SECRET"), untimed})});
  run.operators[0].task_error = run.submission = "SECRET";
  EXPECT_THAT(all_that_is_shown(run), Not(HasSubstr("SECRET")));
}

TEST(PublicView, CutsDirectoriesButNotLabels) {
  RunRecord run = failed_build("/srv/SECRET/csrc/ops/a.cpp:3: error");
  run.base_model = "/models/small/v2";
  EXPECT_THAT(all_that_is_shown(run), Not(HasSubstr("SECRET")));
  EXPECT_THAT(all_that_is_shown(run), HasSubstr(".../csrc/ops/a.cpp:3: error"));
  EXPECT_EQ(public_view(report_of(run))["setup_info"]["metadata"]["base_model"], run.base_model);
  EXPECT_EQ(without_directories(R"(File "/home/a b/x.py", line 1)"), R"(File ".../x.py", line 1)");
  EXPECT_EQ(without_directories("cc -I/opt/env/include /a/b.c"), "cc -I.../include .../b.c");
  for (const char* plain : {"a / b / c", "x = 1; // a/b", "/*a*/", "level1/exp_1", "http://a/b"}) {
    EXPECT_EQ(without_directories(plain), plain);
  }
}

}  // namespace
}  // namespace kb
