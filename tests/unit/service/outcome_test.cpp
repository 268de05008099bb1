#include "service/outcome.hpp"

#include "report/sample_run.hpp"

namespace kb {
namespace {

RunRecord one_operator(std::vector<CaseRecord> cases) {
  return run_of({operator_of("exp", 1, std::move(cases))});
}

std::optional<double> reward_for(const RunRecord& run, size_t selected = 1) {
  const Json reward = finished_with(report_of(run), selected, false).result.at("reward");
  return reward.is_null() ? std::nullopt : std::optional(reward.get<double>());
}

TEST(Reward, IsTheShareOfFullMarks) {
  EXPECT_EQ(reward_for(one_operator({timed_case(100), timed_case(20)})), 0.875);
  EXPECT_EQ(reward_for(failed_build("error")), 0);
  RunRecord untimed = one_operator({timed_case(100), wrong_case()});
  untimed.timed = false;
  EXPECT_EQ(reward_for(untimed), 0.5);
}

TEST(Reward, IsNullWhenTheCandidateIsNotToBlame) {
  for (const Fault fault : {Fault::task, Fault::harness}) {
    EXPECT_FALSE(
        reward_for(one_operator({wrong_case(), failed_case(fault, FailureType::skipped)})));
  }
  CaseRecord lost_time = timed_case(100);
  lost_time.timing.reset();
  lost_time.timing_failure = Failure{};
  EXPECT_FALSE(reward_for(one_operator({lost_time})));
}

TEST(Reward, GivesNothingForShortcuts) {
  EXPECT_EQ(reward_for(one_operator({timed_case(1)})), 1);
  EXPECT_EQ(reward_for(one_operator({timed_case(20)}), 4), 0.25);
  CaseRecord unseen = failed_case(Fault::candidate, FailureType::compile_runtime_error);
  unseen.hidden = true;
  RunRecord fitted = one_operator({timed_case(20), unseen});
  fitted.hidden_per_operator = 1;
  EXPECT_EQ(reward_for(fitted), 0);
}

}  // namespace
}  // namespace kb
