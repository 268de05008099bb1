#include "judge/timing.hpp"

#include <gmock/gmock.h>

#include <thread>

namespace kb {
namespace {

TEST(Overhead, IsNotInflatedByControlsThatWaitedForACore) {
  EXPECT_EQ(estimate_overhead({.all = {150, 152, 149}, .controls = {48, 50, 55}}), 50);
  EXPECT_EQ(estimate_overhead({.all = {950, 952, 949}, .controls = {4000, 50, 3000}}), 50);
  EXPECT_EQ(estimate_overhead({.all = {450, 460, 470}, .controls = {4000, 4100, 3000}}), 0);
  EXPECT_EQ(estimate_overhead({.all = {45, 55, 58}, .controls = {48, 50, 60}}), 45);
}

TEST(Timing, IsTheMedianLessTheOverhead) {
  const Timing timing =
      summarise({.all = {112, 110, 108, 111, 500}, .checked = {112}, .overhead_us = 10}).timing;
  EXPECT_EQ(timing.elapsed_us, 101);
  EXPECT_EQ(timing.spread_us, 2);
  EXPECT_EQ(timing.checked_us, 102);
  EXPECT_THAT(timing.flags, testing::IsEmpty());
}

TEST(Timing, IsPositiveHoweverLargeTheOverhead) {
  EXPECT_GT(summarise({.all = {5}, .checked = {5}, .overhead_us = 10}).timing.elapsed_us, 0);
}

TEST(Timing, IsTheCheckedCallsIfThatWasOverAQuarterSlower) {
  EXPECT_EQ(summarise({.all = {100, 100, 100, 100, 125}, .checked = {125}}).timing.elapsed_us, 100);
  const Timing timing = summarise({.all = {100, 100, 100, 100, 126}, .checked = {126}}).timing;
  EXPECT_EQ(timing.elapsed_us, 126);
  EXPECT_EQ(timing.median_us, 100);
  EXPECT_THAT(timing.flags, testing::ElementsAre("checked_call_reported"));
}

TEST(Timing, TakesASumOfMediansOnlyIfSomeCallWasThatQuick) {
  EXPECT_EQ(summarise({.all = {98, 100, 101}}, 99).timing.elapsed_us, 99);
  EXPECT_EQ(summarise({.all = {98, 100, 101}}, 81).timing.elapsed_us, 98);
  EXPECT_EQ(summarise({.all = {98, 100, 101}}, 10).timing.elapsed_us, 100);
}

TEST(Sampling, GoesOnWhileTheOverheadIsUnsteady) {
  Samples samples{.controls = {40, 90, 70, 50, 80}, .overhead_us = 70};
  sample_until_settled(samples, 5, [&](size_t calls) {
    samples.all.insert(samples.all.end(), calls, 150);
    if (samples.all.size() > 5) samples.controls.assign(10, 50);
  });
  EXPECT_EQ(samples.all.size(), 10);
}

TEST(Sampling, SteadyCallsTakeTheFloorAndNoMore) {
  Samples samples;
  sample_until_settled(samples, 7,
                       [&](size_t calls) { samples.all.resize(samples.all.size() + calls, 100); });
  EXPECT_EQ(samples.all.size(), 7);
}

TEST(Sampling, SlowCallsAreNotRepeatedHoweverTheyScatter) {
  Samples samples;
  sample_until_settled(samples, 4, [&](size_t calls) {
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    for (size_t i = 0; i < calls; ++i) samples.all.push_back(i % 2 == 0 ? 100 : 900);
  });
  EXPECT_EQ(samples.all.size(), 4);
  EXPECT_THAT(summarise({.all = samples.all, .checked = {100}}).timing.flags,
              testing::ElementsAre("noisy"));
}

}  // namespace
}  // namespace kb
