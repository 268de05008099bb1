#include "board/comparison.hpp"

#include "runs.hpp"
#include "scoring/statistics.hpp"

namespace kb {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

std::vector<std::string> ids_of(const std::vector<Difference>& differences) {
  std::vector<std::string> ids;
  ids.reserve(differences.size());
  for (const Difference& difference : differences) ids.push_back(difference.id);
  return ids;
}

Json report_with(std::vector<CaseRecord> cases) {
  return labelled_report("model", {operator_of("exp", 1, std::move(cases))});
}

int status_between(const Json& before, const Json& after, const ComparisonOptions& options = {}) {
  return compare_reports(before, after, options).exit_status();
}

/// Runs of examples/cpu_kernels on a shared two-core virtual machine: the samples by run, operator
/// and case. In one of them a case takes twice its usual time, in all its samples.
std::vector<Json> repeated_runs(double slowdown) {
  std::vector<Json> reports;
  for (const Json& run :
       Json::parse(read_file(KERNEL_BENCH_ROOT "/tests/unit/board/repeated_runs.json"))) {
    std::vector<OperatorRecord> operators;
    for (const auto& [name, cases] : run.items()) {
      std::vector<CaseRecord> records;
      for (std::vector<double> samples : cases) {
        for (double& sample : samples) sample *= slowdown;
        records.push_back(
            {.timing =
                 Timing{.elapsed_us = median(samples), .overhead_us = 39, .samples_us = samples}});
      }
      operators.push_back(operator_of(name, 1, records));
    }
    reports.push_back(labelled_report("example", operators));
  }
  return reports;
}

TEST(Comparison, RealRepeatedRunsPassAndASlowdownOfThemFails) {
  const std::vector<Json> runs = repeated_runs(1);
  const std::vector<Json> slower = repeated_runs(1.4);
  ASSERT_GE(runs.size(), 6);
  for (size_t i = 0; i < runs.size(); ++i) {
    for (size_t j = 0; j < i; ++j) {
      const RunComparison same = compare_reports(runs[i], runs[j], {});
      EXPECT_THAT(ids_of(same.regressions), IsEmpty()) << i << j;
      EXPECT_THAT(ids_of(same.gains), IsEmpty()) << i << j;
    }
    EXPECT_EQ(status_between(runs[i], slower[(i + 1) % runs.size()]), 1) << i;
  }
}

TEST(Comparison, ListsVerdictsThatChanged) {
  const CaseRecord pass = sampled_case(5'000);
  const CaseRecord lost = failed_case(Fault::harness, FailureType::timeout);
  const RunComparison result =
      compare_reports(report_with({pass, wrong_case(), wrong_case(), pass, lost, pass}),
                      report_with({wrong_case(), pass, wrong_case(), lost, pass, pass}), {});
  EXPECT_THAT(ids_of(result.regressions), ElementsAre("level1/exp_1"));
  EXPECT_THAT(ids_of(result.gains), ElementsAre("level1/exp_2"));
  EXPECT_THAT(ids_of(result.lost), ElementsAre("level1/exp_4"));
  EXPECT_THAT(ids_of(result.undecided), ElementsAre("level1/exp_6"));
  EXPECT_THAT(comparison_text(result), HasSubstr("level1/exp_1  passed → wrong values"));
  EXPECT_EQ(result.exit_status(), 1);
  EXPECT_EQ(status_between(report_with({pass}), report_with({lost})), 3);
  EXPECT_EQ(status_between(report_with({pass}), report_with({CaseRecord()})), 3);
}

TEST(Comparison, ALoneCaseNeedsALargeChangeAndManyCasesASmallOne) {
  EXPECT_EQ(status_between(exp_report("", 5'000, 1), exp_report("", 6'500, 1)), 0);
  EXPECT_EQ(status_between(exp_report("", 5'000, 1), exp_report("", 9'000, 1)), 1);
  const RunComparison many =
      compare_reports(exp_report("", 5'000, 20), exp_report("", 5'800, 20), {});
  EXPECT_THAT(ids_of(many.regressions), ElementsAre("level1/exp"));
  EXPECT_NEAR(comparison_json(many)["regressions"][0]["ratio"], 1.16, 1e-9);
  EXPECT_THAT(
      ids_of(compare_reports(exp_report("", 6'000, 20), exp_report("", 5'000, 20), {}).gains),
      ElementsAre("level1/exp"));
}

TEST(Comparison, FindsOneSlowCaseAmongSteadyOnes) {
  std::vector cases(20, sampled_case(5'000));
  cases[6] = sampled_case(7'250);
  EXPECT_THAT(
      ids_of(compare_reports(exp_report("", 5'000, 20), report_with(cases), {}).regressions),
      ElementsAre("level1/exp_7"));
}

TEST(Comparison, ScatterAndShortTimesLeaveAChangeUndecided) {
  EXPECT_EQ(status_between(exp_report("", 5'000, 1), report_with({sampled_case(10'000, 0.6)})), 0);
  EXPECT_EQ(status_between(exp_report("", 1, 20), exp_report("", 20, 20)), 0);
  // Each case has its own overhead subtracted, so the errors of many cancel.
  EXPECT_EQ(status_between(exp_report("", 1, 1), exp_report("", 40, 1)), 0);
  EXPECT_EQ(status_between(exp_report("", 1, 20), exp_report("", 40, 20)), 1);
  EXPECT_EQ(status_between(exp_report("", 1), exp_report("", 500)), 1);
  const auto with_short_cases = [](double us) {
    std::vector cases(20, sampled_case(us));
    cases.insert(cases.end(), 5, sampled_case(1));
    return report_with(cases);
  };
  EXPECT_EQ(status_between(with_short_cases(5'000), with_short_cases(6'000)), 1);
}

TEST(Comparison, ToleranceAndDriftMoveTheLimit) {
  const Json before = exp_report("", 5'000, 20);
  EXPECT_EQ(status_between(before, exp_report("", 6'000, 20), {.tolerance = 0.1}), 0);
  EXPECT_EQ(status_between(before, exp_report("", 5'300, 20)), 0);
  EXPECT_EQ(status_between(before, exp_report("", 5'300, 20), {.drift = 0.005}), 1);
  EXPECT_EQ(status_between(before, exp_report("", 50'000, 20), {.verdicts_only = true}), 0);
}

TEST(Comparison, WhatPassedAndIsGoneIsARegression) {
  const Json both =
      labelled_report("", {steady_operator("exp", 1, 5'000), steady_operator("sum", 2, 5'000)});
  const Json fewer = exp_report("", 5'000, 3);
  EXPECT_THAT(ids_of(compare_reports(both, fewer, {}).regressions),
              ElementsAre("level1/exp_4", "level2/sum"));
  EXPECT_EQ(status_between(both, fewer, {.allows_missing = true}), 0);
  EXPECT_THAT(compare_reports(fewer, both, {}).notes,
              Contains(HasSubstr("5 cases only in the new run")));
  const Json unbuilt = labelled_report("", failed_build("error").operators);
  EXPECT_THAT(ids_of(compare_reports(both, unbuilt, {.allows_missing = true}).regressions),
              ElementsAre("the build"));
  EXPECT_EQ(status_between(unbuilt, both), 0);
}

TEST(Comparison, RefusesRunsThatCannotBeCompared) {
  const Json usual = exp_report("", 5'000);
  const auto refusal = [&](const Json& after, const ComparisonOptions& options = {}) {
    return refusal_of([&] { compare_reports(usual, after, options); });
  };
  const Json elsewhere = changed(usual, "/hardware", "910b1");
  EXPECT_THAT(refusal(elsewhere), HasSubstr("Hardware was '910b2' and is '910b1'"));
  EXPECT_EQ(refusal(elsewhere, {.verdicts_only = true}), "accepted");
  const Json unguarded = changed(usual, "/settings/torch_op_guard_mode", "off");
  EXPECT_THAT(refusal(unguarded, {.verdicts_only = true}), HasSubstr("Guard was 'block'"));
  EXPECT_THAT(compare_reports(usual, unguarded, {.forced = true}).notes,
              Contains(HasSubstr("Guard")));
  EXPECT_THAT(refusal(changed(usual, "/overall_score", nullptr)), HasSubstr("the new one was not"));
  EXPECT_THAT(refusal(as_upstreams(usual)), HasSubstr("Judge was"));
  EXPECT_THAT(refusal(labelled_report("", {steady_operator("sum", 2, 5'000)})),
              HasSubstr("no case in common"));
}

TEST(Comparison, ACaseThatWasRedefinedKeepsOnlyItsVerdict) {
  const auto redefined = [](CaseRecord record) {
    record.inputs = "float32[4096]";
    return changed(report_with({record}), "/suite/version", "v2");
  };
  EXPECT_EQ(status_between(exp_report("", 5'000, 1), redefined(sampled_case(90'000))), 0);
  EXPECT_EQ(status_between(exp_report("", 5'000, 1), redefined(wrong_case())), 1);
}

TEST(Comparison, HiddenCasesCountByVerdictIfTheyAreTheSameOnes) {
  const auto report = [](CaseRecord hidden) {
    hidden.inputs = "float16[7717]";
    return labelled_report("", {with_hidden(steady_operator("exp", 1, 5'000), {hidden})});
  };
  const Json before = report(sampled_case(5'000));
  const RunComparison result = compare_reports(before, report(wrong_case()), {});
  EXPECT_THAT(ids_of(result.regressions), ElementsAre("level1/exp_hidden1"));
  EXPECT_THAT(comparison_text(result) + to_text(comparison_json(result)), Not(HasSubstr("7717")));
  EXPECT_EQ(status_between(before, changed(report(wrong_case()), "/key_fingerprint", "another")),
            0);
  EXPECT_EQ(status_between(before, exp_report("", 5'000)), 0);
}

TEST(Comparison, UpstreamsReportsHaveTheirScatterAssumed) {
  const Json before = as_upstreams(exp_report("", 500));
  const RunComparison close = compare_reports(before, as_upstreams(exp_report("", 515)), {});
  EXPECT_EQ(close.exit_status(), 0);
  EXPECT_THAT(close.notes, Contains(HasSubstr("assumed")));
  EXPECT_EQ(status_between(before, as_upstreams(exp_report("", 600))), 1);
  EXPECT_EQ(status_between(before, changed(before, "/operators/0/score_error", "ran on the CPU")),
            1);
}

}  // namespace
}  // namespace kb
