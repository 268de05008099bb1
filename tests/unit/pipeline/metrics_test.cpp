#include "pipeline/metrics.hpp"

#include <gtest/gtest.h>

namespace kb {
namespace {

RoundResult scored(double score, bool passes) {
  return {RoundResult::Stage::judged, 1, passes ? 0 : 1, 0, score};
}

TEST(PipelineMetrics, SumsScoresOverTasksAndAveragesPassAtK) {
  const RunPlan plan{.samples = 3, .feedback_rounds = 1, .stops_when_correct = true};
  const SampleHistory late{{scored(10, false), scored(70, true)}};
  const SampleHistory never{{scored(20, false), scored(80, false)}};
  const SampleHistory at_once{{scored(60, true)}};
  const Json rounds = figures_by_round(
      {{.samples = {late, never, at_once}}, {.samples = {never, never, never}}}, plan);

  EXPECT_DOUBLE_EQ(rounds[0]["mean_score"], 30 + 20);
  EXPECT_DOUBLE_EQ(rounds[1]["mean_score"], 70 + 80);
  // The wrong kernel that scored 80 does not displace a right one.
  EXPECT_DOUBLE_EQ(rounds[1]["best_score"], 70 + 80);
  EXPECT_DOUBLE_EQ(rounds[0]["pass_at_k"]["1"], 1.0 / 3 / 2);
  EXPECT_DOUBLE_EQ(rounds[0]["pass_at_k"]["2"], 2.0 / 3 / 2);
  EXPECT_DOUBLE_EQ(rounds[1]["pass_at_k"]["1"], 2.0 / 3 / 2);
  EXPECT_DOUBLE_EQ(rounds[1]["pass_at_k"]["3"], 0.5);
}

TEST(PipelineMetrics, CountsNoStalledSampleAsAFailure) {
  const Json rounds = figures_by_round({{.samples = {{{scored(60, true)}}, {}}}},
                                       {.samples = 2, .feedback_rounds = 1});
  EXPECT_EQ(rounds[0]["pass_at_k"], (Json{{"1", 1.0}, {"2", nullptr}}));
  EXPECT_EQ(rounds[1]["samples"], 0);
  EXPECT_TRUE(rounds[1]["mean_score"].is_null());
}

TEST(PipelineMetrics, AHiddenFailureCostsThePassButNoFurtherRoundBetraysIt) {
  RoundResult fitted = scored(90, true);
  fitted.failed_hidden_cases = 1;
  EXPECT_TRUE(scored(50, true).is_better_than(fitted));
  EXPECT_TRUE((RunPlan{.feedback_rounds = 3, .stops_when_correct = true}.is_finished({fitted})));
}

/// The samples of each case agree exactly.
Json timed_cases(const std::vector<Json>& times) {
  Json cases = Json::array();
  for (const Json& time : times) {
    cases.push_back({{"case_id", std::to_string(cases.size())},
                     {"status", "success"},
                     {"elapsed_us", time},
                     {"timing", {{"samples_us", std::vector<Json>(10, time)}}}});
  }
  return {{"device", "cpu"}, {"operators", Json::array({Json{{"cases", cases}}})}};
}

TEST(PipelineMetrics, TheGainIsOverTheCasesThatBothTimed) {
  const Json gain = speed_gain(timed_cases({2000, 8000, nullptr}), timed_cases({1000, 1000, 5}));
  EXPECT_NEAR(gain["speedup"], 4, 1e-12);
  EXPECT_EQ(gain["within_noise"], false);
  EXPECT_TRUE(speed_gain(timed_cases({nullptr}), timed_cases({100}))["speedup"].is_null());
}

TEST(PipelineMetrics, DriftBetweenRunsIsNoGain) {
  EXPECT_EQ(speed_gain(timed_cases({1050}), timed_cases({1000}))["within_noise"], true);
}

}  // namespace
}  // namespace kb
