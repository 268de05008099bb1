#include "judge/footprint.hpp"

#include <gtest/gtest.h>

#include "base/failure.hpp"
#include "judge/memory_budget.hpp"

namespace kb {
namespace {

constexpr int64_t past_32_bits = (int64_t{1} << 32) + 5;

/// The least memory that is not refused, in bytes per element.
size_t least_per_element(const Footprint& footprint) {
  for (size_t each = 0;; ++each) {
    try {
      footprint.require(each * past_32_bits);
      return each;
    } catch (const CaseError& error) {
      EXPECT_EQ(error.failure().fault, Fault::harness);
    }
  }
}

Arguments one_drawn_input(DType dtype) {
  return {.tensors = {InputTensor({dtype, {past_32_bits}}, Distribution::uniform, {})}};
}

TEST(Footprint, RefusesNoCaseOnAGuess) {
  CaseSpec spec;
  spec.inputs.emplace_back().tensors.push_back({DType::float16, {past_32_bits}});
  const Footprint footprint(spec);
  EXPECT_EQ(least_per_element(footprint), 4U);
  EXPECT_EQ(footprint.bytes(), 32.0 * past_32_bits);
}

TEST(Footprint, CountsInputsAndOutputsTogether) {
  const auto least = [](DType dtype, Footprint::Usage usage) {
    Footprint footprint(one_drawn_input(dtype), usage);
    footprint.add_output(dtype, {past_32_bits});
    return least_per_element(footprint);
  };
  EXPECT_EQ(least(DType::int8, {}), 6U);
  EXPECT_EQ(least(DType::int8, {.timed = true}), 7U);
  EXPECT_EQ(least(DType::float16, {}), 24U);
  EXPECT_EQ(least(DType::float16, {.widened = false}), 12U);
}

TEST(Footprint, CountsTheCopiesOfWhatAHookMade) {
  const Arguments held{.tensors = {InputTensor(TensorView{DType::int8, {past_32_bits}})}};
  EXPECT_EQ(least_per_element(Footprint(held, {})), 3U);
  EXPECT_EQ(least_per_element(Footprint(held, {.timed = true})), 5U);
}

TEST(MemoryBudget, FollowsWhatACaseTurnsOutToNeed) {
  MemoryBudget budget(100);
  MemoryBudget::Share share = budget.take(90);
  EXPECT_FALSE(budget.try_take(20));
  share = budget.take_anyway(30);
  EXPECT_TRUE(budget.try_take(70));
  share = budget.take_anyway(95);
  EXPECT_FALSE(budget.try_take(10));
}

TEST(MemoryBudget, LetsAStationKeepMemoryThatNobodyWillMiss) {
  MemoryBudget budget(100, 5);
  budget.take(60);
  EXPECT_TRUE(budget.may_keep(5, 10));
  EXPECT_TRUE(budget.may_keep(30, 60));
  EXPECT_FALSE(budget.may_keep(30, 59));
}

}  // namespace
}  // namespace kb
