#include "scoring/scheme.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <cmath>
#include <limits>
#include <vector>

namespace kb {
namespace {

std::shared_ptr<const ScoringScheme> builtin_scheme(const std::string& name) {
  SchemeRegistry registry("scoring scheme");
  add_builtin_schemes(registry);
  return registry.get(name);
}

CaseFacts passed_in(std::optional<double> time, std::optional<double> baseline = 100,
                    std::optional<double> bound = 20) {
  return {Outcome::passed, time, baseline, bound};
}

CaseFacts ended_as(Outcome outcome) { return {outcome, 20, 100, 20}; }

void expect_points(const OperatorScore& score, double compilation, double function,
                   double performance) {
  EXPECT_DOUBLE_EQ(score.compilation, compilation);
  EXPECT_DOUBLE_EQ(score.function, function);
  EXPECT_DOUBLE_EQ(score.performance, performance);
  EXPECT_DOUBLE_EQ(score.total, compilation + function + performance);
}

const std::vector<CaseFacts> one_of_each = {passed_in(100), passed_in(20), ended_as(Outcome::wrong),
                                            ended_as(Outcome::broken), ended_as(Outcome::lost)};

TEST(Hap, FollowsTheFormula) {
  EXPECT_EQ(hap(passed_in(100)), 0.5);
  EXPECT_EQ(hap(passed_in(20)), 1.0);
  EXPECT_EQ(hap(passed_in(260)), 0.25);
  EXPECT_EQ(hap(passed_in(4)), 1.25) << "it is not clamped under the bound";
  EXPECT_EQ(hap(passed_in(30, 20)), 0.0) << "a baseline at the bound leaves nothing to earn";
}

TEST(Hap, ReplacesAMissingBaselineByTheCap) {
  EXPECT_EQ(baseline_cap_us(20), 200);
  EXPECT_EQ(baseline_cap_us(0.5), 10);
  EXPECT_EQ(hap(passed_in(200, std::nullopt)), 0.5);
  EXPECT_EQ(hap(passed_in(200, 0)), 0.5);
  EXPECT_EQ(hap(passed_in(10, -1, 0.5)), 0.5);
}

TEST(Hap, IsNullWhereItMeansNothing) {
  const double infinity = std::numeric_limits<double>::infinity();
  const std::pair<const char*, CaseFacts> rows[] = {
      {"no time", passed_in(std::nullopt)},
      {"zero time", passed_in(0)},
      {"negative time", passed_in(-1)},
      {"NaN time", passed_in(NAN)},
      {"infinite time", passed_in(infinity)},
      {"NaN baseline", passed_in(50, NAN)},
      {"infinite baseline", passed_in(50, infinity)},
      {"no bound", passed_in(50, 100, std::nullopt)},
      {"zero bound", passed_in(50, 100, 0)},
      {"NaN bound", passed_in(50, 100, NAN)},
      {"zero denominator", passed_in(15, 25)},
      {"negative denominator", passed_in(10, 21)},
      {"negative over negative", passed_in(10, 10)},
      {"negative result", passed_in(100, 10)},
      {"wrong values", ended_as(Outcome::wrong)},
      {"lost", ended_as(Outcome::lost)},
  };
  for (const auto& [name, facts] : rows) EXPECT_FALSE(hap(facts)) << name;
}

TEST(Cann, WeighsEachOutcome) {
  const auto scheme = builtin_scheme("cann");
  expect_points(scheme->score_operator(one_of_each, true), 12, 12, 15);
  EXPECT_EQ(scheme->score_case(passed_in(260)), 0.25);
}

TEST(Cann, APassWithoutATimeKeepsHalf) {
  const std::vector cases{passed_in(std::nullopt)};
  expect_points(builtin_scheme("cann")->score_operator(cases, true), 20, 30, 0);
}

TEST(Cann, GivesFullMarksAtTheBoundAndMoreUnderIt) {
  const auto scheme = builtin_scheme("cann");
  expect_points(scheme->full_marks(), 20, 30, 50);
  expect_points(scheme->score_operator(std::vector{passed_in(20)}, true), 20, 30, 50);
  expect_points(scheme->score_operator(std::vector{passed_in(4)}, true), 20, 30, 62.5);
}

TEST(CannBuild, PaysForTheBuildAlone) {
  const auto scheme = builtin_scheme("cann_build");
  expect_points(scheme->score_operator(one_of_each, true), 20, 12, 15);
  expect_points(scheme->score_operator(std::vector{ended_as(Outcome::broken)}, true), 20, 0, 0);
}

TEST(SimpleComparison, IsTenTimesTheMeanSpeedupRoundedAndCapped) {
  const auto scheme = builtin_scheme("simple_comparison");
  const auto total = [&](const std::vector<CaseFacts>& cases) {
    return scheme->score_operator(cases, true).total;
  };
  EXPECT_EQ(scheme->score_case(passed_in(25)), 4);
  EXPECT_EQ(total(one_of_each), 30);
  EXPECT_EQ(total({passed_in(300), passed_in(std::nullopt), passed_in(1, 0)}), 3.3333);
  EXPECT_EQ(total({passed_in(1)}), 100);
  EXPECT_EQ(total({ended_as(Outcome::wrong)}), 0);
}

TEST(RecordingOnly, GivesNoPoints) {
  const auto scheme = builtin_scheme("recording_only");
  EXPECT_FALSE(scheme->score_case(passed_in(50)));
  expect_points(scheme->score_operator(one_of_each, true), 0, 0, 0);
}

TEST(Schemes, GiveNothingWithoutABuildOrWithoutCases) {
  for (const char* name : {"cann", "cann_build", "simple_comparison", "recording_only"}) {
    SCOPED_TRACE(name);
    expect_points(builtin_scheme(name)->score_operator(one_of_each, false), 0, 0, 0);
    expect_points(builtin_scheme(name)->score_operator({}, true), 0, 0, 0);
  }
}

double any_microseconds() { return *rc::gen::inRange(1, 1'000'000) / 8.0; }

RC_GTEST_PROP(Hap, FallsWithTimeAndIgnoresTheUnit, ()) {
  const double bound = any_microseconds();
  const double baseline = bound + any_microseconds();
  const double time = bound + any_microseconds();
  const double score = hap(passed_in(time, baseline, bound)).value();
  RC_ASSERT(score > 0 && score < 1);
  RC_ASSERT((score > 0.5) == (time < baseline));
  RC_ASSERT(hap(passed_in(time + any_microseconds(), baseline, bound)).value() < score);
  RC_ASSERT(hap(passed_in(4 * time, 4 * baseline, 4 * bound)).value() == score);
}

RC_GTEST_PROP(Cann, NeverGainsFromAFailure, ()) {
  std::vector<CaseFacts> cases(*rc::gen::inRange<size_t>(1, 20));
  for (CaseFacts& facts : cases) {
    facts = passed_in(any_microseconds(), any_microseconds(), any_microseconds());
  }
  const auto scheme = builtin_scheme("cann");
  double before = scheme->score_operator(cases, true).total;
  RC_ASSERT(std::isfinite(before));
  for (const Outcome outcome : {Outcome::wrong, Outcome::broken}) {
    for (CaseFacts& facts : cases) {
      facts.outcome = outcome;
      const double after = scheme->score_operator(cases, true).total;
      RC_ASSERT(after < before);
      before = after;
    }
  }
  RC_ASSERT(before == 0);
}

}  // namespace
}  // namespace kb
