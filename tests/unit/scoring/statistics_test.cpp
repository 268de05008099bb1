#include "scoring/statistics.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>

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

}  // namespace
}  // namespace kb
