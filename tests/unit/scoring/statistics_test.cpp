#include "scoring/statistics.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <bit>

#include "base/error.hpp"

namespace kb {
namespace {

TEST(Statistics, QuantilesInterpolate) {
  EXPECT_EQ(median({7}), 7);
  EXPECT_EQ(median({9, 1, 5}), 5);
  EXPECT_EQ(median({4, 1, 3, 2}), 2.5);
  EXPECT_EQ(interquartile_range({4, 1, 3, 2}), 1.5);
  EXPECT_EQ(interquartile_range({7}), 0);
}

TEST(Statistics, OneOutlierIsNotNoise) {
  const std::vector<double> samples{1000, 1001, 1002, 1003, 1e6};
  EXPECT_TRUE(has_settled(samples));
  EXPECT_FALSE(is_noisy(samples));
}

TEST(Statistics, ScatterSettlesWithMoreSamplesButStaysNoisy) {
  std::vector<double> samples{800, 1200, 800, 1200};
  EXPECT_FALSE(has_settled(samples));
  while (samples.size() < 4000) samples.insert(samples.end(), {800, 1200});
  EXPECT_TRUE(has_settled(samples));
  EXPECT_TRUE(is_noisy(samples));
}

TEST(Statistics, AFewMicrosecondsOfJitterAreNotNoise) {
  EXPECT_TRUE(has_settled({1, 2, 3, 4, 5}));
  EXPECT_FALSE(is_noisy({1, 2, 3, 4, 5}));
}

RC_GTEST_PROP(Statistics, HalfOfTheSamplesLieOnEachSideOfTheMedian, ()) {
  const auto times = *rc::gen::nonEmpty<std::vector<uint16_t>>();
  const double middle = median({times.begin(), times.end()});
  const auto half = std::ssize(times) / 2;
  RC_ASSERT(std::ranges::count_if(times, [&](double time) { return time < middle; }) <= half);
  RC_ASSERT(std::ranges::count_if(times, [&](double time) { return time > middle; }) <= half);
}

RC_GTEST_PROP(Statistics, PassAtKIsTheShareOfDrawsThatHoldAPass, ()) {
  const auto samples = *rc::gen::inRange(1U, 11U);
  const auto passed = *rc::gen::inRange(0U, samples + 1);
  const auto k = *rc::gen::inRange(1U, samples + 1);
  double draws = 0;
  double lucky = 0;
  for (unsigned draw = 0; draw < 1U << samples; ++draw) {
    if (std::popcount(draw) != static_cast<int>(k)) continue;
    ++draws;
    if ((draw & ((1U << passed) - 1)) != 0) ++lucky;
  }
  RC_ASSERT(std::abs(pass_at_k(samples, passed, k) - lucky / draws) < 1e-12);
}

TEST(Statistics, PassAtKSurvivesHugeBinomials) {
  EXPECT_NEAR(pass_at_k(100'000, 1, 50'000), 0.5, 1e-9);
  EXPECT_EQ(pass_at_k(100'000, 0, 50'000), 0);
}

TEST(Statistics, PassAtKNeedsKSamples) {
  EXPECT_THROW(pass_at_k(4, 2, 5), InputError);
  EXPECT_THROW(pass_at_k(4, 2, 0), InputError);
  EXPECT_THROW(pass_at_k(4, 5, 1), InputError);
}

}  // namespace
}  // namespace kb
