#include "tensor/generate.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>
#include <sys/mman.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>
#include <numbers>
#include <set>

#include "base/parallel.hpp"
#include "tensor/draw.hpp"
#include "tensors.hpp"

namespace kb {
namespace {

using enum DType;
using testing::HasSubstr;

TestTensor drawn(DType dtype, int64_t count, const ValueRange& range,
                 Distribution distribution = Distribution::uniform, Stream stream = {7, 9}) {
  TestTensor tensor(dtype, {count});
  generate({dtype, {count}, range}, distribution, stream, dtype, tensor.bytes.data());
  return tensor;
}

double share_of(const std::vector<double>& values, const std::function<bool(double)>& test) {
  return static_cast<double>(std::ranges::count_if(values, test)) /
         static_cast<double>(values.size());
}

/// Within five standard errors.
void expect_share(const std::vector<double>& values, double expected,
                  const std::function<bool(double)>& test) {
  EXPECT_NEAR(share_of(values, test), expected,
              5 * std::sqrt(expected * (1 - expected) / static_cast<double>(values.size())));
}

/// Every dtype with every kind of range that it accepts.
void for_each_recipe(const std::function<void(const TensorRecipe&, Distribution)>& body) {
  const std::vector<ValueRange> ranges = {DefaultRange{},
                                          Interval{-3, 1000},
                                          Interval{2, 2},
                                          Interval{-0x1p40, 3e9},
                                          Interval{-1e308, 1e308},
                                          Interval{1e-38, 3e-38},
                                          Interval{NAN, NAN},
                                          Interval{-HUGE_VALL, HUGE_VAL},
                                          NormalRange{{-2, 9}, {1, 30}}};
  for (int dtype = 0; dtype <= static_cast<int>(float64); ++dtype) {
    for (size_t i = 0; i < ranges.size(); ++i) {
      const TensorRecipe recipe{static_cast<DType>(dtype), {3, 701}, ranges[i]};
      SCOPED_TRACE(testing::Message() << name_of(recipe.dtype) << ", range " << i);
      if (problem_with(recipe)) continue;
      body(recipe, Distribution::uniform);
      body(recipe, Distribution::normal);
    }
  }
}

TEST(Generate, GivesTheSameBitsOnEveryTargetAndWhenWidened) {
  for_each_recipe([](const TensorRecipe& recipe, Distribution distribution) {
    const auto draw = [&](DType stored_as) {
      TestTensor tensor(stored_as, recipe.shape);
      generate(recipe, distribution, {7, 9}, stored_as, tensor.bytes.data());
      return tensor;
    };
    const TestTensor expected = draw(recipe.dtype);
    on_every_target([&] {
      EXPECT_TRUE(draw(recipe.dtype).bytes == expected.bytes);
      if (kind_of(recipe.dtype) != Kind::floating) return;
      EXPECT_TRUE(draw(float64).as<uint64_t>(float64) == expected.as<uint64_t>(float64));
    });
  });
}

// Cached truths are keyed by `generator_version`: raise it when this has to change.
TEST(Generate, GivesTheValuesOfItsVersion) {
  uint64_t digest = 0;
  for_each_recipe([&](const TensorRecipe& recipe, Distribution distribution) {
    for (const std::byte byte : drawn(recipe.dtype, 1100, recipe.range, distribution).bytes) {
      digest = digest * 1000003 + static_cast<uint64_t>(byte);
    }
  });
  EXPECT_EQ(generator_version, 2);
  EXPECT_EQ(digest, 13360476254031453197U);
}

TEST(Generate, IsConstantExactlyWhereStreamsAgree) {
  for_each_recipe([](const TensorRecipe& recipe, Distribution distribution) {
    const auto draw = [&](Stream stream) {
      return drawn(recipe.dtype, 2103, recipe.range, distribution, stream).bytes;
    };
    // Drawn values can coincide, as those of a bool with a mean far above 1 do.
    if (recipe.dtype == boolean && std::holds_alternative<NormalRange>(recipe.range)) return;
    EXPECT_EQ(draw({1, 1}) == draw({1 + (1ULL << 32), 1}), is_constant(recipe));
    EXPECT_EQ(draw({1, 1}) == draw({1, 2}), is_constant(recipe));
  });
  EXPECT_TRUE(is_constant({float32, {4, 0}}));
  EXPECT_TRUE(is_constant({float32, {2}, Interval{-HUGE_VALL, HUGE_VAL}}));
}

TEST(Generate, DependsOnPositionAloneNotOnLengthOrThreads) {
  const int64_t count = 700'001;
  const TestTensor on_all_cores = drawn(float16, count, Interval{-1, 1});
  // A loop inside another runs on one thread.
  parallel_for(2, 1, [&](size_t begin, size_t) {
    const auto shorter = drawn(float16, count - 333 * static_cast<int64_t>(begin), Interval{-1, 1});
    EXPECT_EQ(std::memcmp(shorter.bytes.data(), on_all_cores.bytes.data(), shorter.bytes.size()),
              0);
  });
}

TEST(Generate, WritesTheSameBytesPastTheCaches) {
  const std::vector<Draw> draws = {
      {UniformDraw{-1, 1}, float16, float16},  {UniformDraw{-1, 1}, bfloat16, float64},
      {NormalDraw{-99, 99, 0, 9}, int8, int8}, {IntegerDraw{0, 255}, uint8, uint8},
      {IntegerDraw{0, 1 << 30}, int32, int32}, {ConstantDraw{{std::byte{5}}}, int16, int16}};
  on_every_target([&] {
    for (Draw draw : draws) {
      for (const size_t offset : {0, 8}) {
        struct alignas(64) Memory : std::array<std::byte, 32768> {
        } cached{}, bypassed{};
        draw.bypass_cache = false;
        draw_elements(draw, 0, 3136 + offset, cached.data() + offset);
        draw.bypass_cache = true;
        draw_elements(draw, 0, 3136 + offset, bypassed.data() + offset);
        EXPECT_TRUE(cached == bypassed) << name_of(draw.dtype);
      }
    }
  });
}

TEST(Generate, ReachesPositionsAboveFourBillion) {
  const size_t far = size_t{1} << 32;
  const size_t bytes = far + draw_chunk;
  void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  ASSERT_NE(memory, MAP_FAILED);
  auto* tensor = static_cast<std::byte*>(memory);
  const Draw draw{IntegerDraw{1, 200}, uint8, uint8};
  draw_elements(draw, 0, draw_chunk, tensor);
  draw_elements(draw, far, bytes, tensor);
  EXPECT_EQ(std::count(tensor + far, tensor + bytes, std::byte{0}), 0);
  EXPECT_NE(std::memcmp(tensor, tensor + far, draw_chunk), 0);
  munmap(memory, bytes);
}

RC_GTEST_PROP(Generate, StaysWithinTheRoundedBounds, (int16_t a, int16_t b, uint64_t key)) {
  const DType dtype = float_dtypes[key % float_dtypes.size()];
  const double scale = std::ldexp(1.0, *rc::gen::inRange(-150, 130));
  const auto clip = [&](double bound) {
    return static_cast<double>(
        std::clamp<long double>(bound, lowest_value(dtype), highest_value(dtype)));
  };
  const double low = std::min(a, b) * scale;
  const double high = std::max(a, b) * scale;
  const auto bounds = tensor_of(dtype, {clip(low), clip(high)}).doubles();
  for_each_simd_target([&](const char*) {
    for (const auto distribution : {Distribution::uniform, Distribution::normal}) {
      const auto values = drawn(dtype, 1024, Interval{low, high}, distribution, {key}).doubles();
      RC_ASSERT(share_of(values, [&](double x) { return x >= bounds[0] && x <= bounds[1]; }) == 1);
    }
  });
}

TEST(Generate, SpreadsFloatsEvenlyOverAnyRange) {
  for (const DType dtype : {float16, float32, float64}) {
    const long double top = highest_value(dtype);
    for (const Interval range : {Interval{0, 1}, {-7, -3}, {-0.5, 2}, {-top, top}}) {
      const auto values = drawn(dtype, 40'000, range).doubles();
      for (const double part : {0.02, 0.3, 0.75}) {
        const auto cut = static_cast<double>(range.low * (1 - part) + range.high * part);
        expect_share(values, part, [&](double x) { return x < cut; });
      }
    }
  }
}

TEST(Generate, KeepsSixteenBitFloatsFineNearZero) {
  for (const DType dtype : {float16, bfloat16}) {
    for (const Interval range : {Interval{-8, 8}, {0, 16}, {-3, 13}}) {
      std::vector<double> tiny = drawn(dtype, 1 << 20, range).doubles();
      std::erase_if(tiny, [](double x) { return std::abs(x) > 0x1p-10; });
      // Sixteen random bits alone would give at most nine values here.
      EXPECT_GT(std::set(tiny.begin(), tiny.end()).size(), 40U);
    }
  }
}

TEST(Generate, LeavesElementsThatShareBitsUncorrelated) {
  const auto values = drawn(float16, 1 << 17, Interval{-1, 1}).doubles();
  for (const size_t lag : {size_t{1}, draw_chunk / 2, draw_chunk}) {
    std::vector<double> products;
    for (size_t i = lag; i < values.size(); ++i) products.push_back(values[i] * values[i - lag]);
    expect_share(products, 0.5, [](double x) { return x > 0; });
  }
}

TEST(Generate, DrawsANormalThatIsClippedAtThreeDeviations) {
  for (const DType dtype : {float32, float64}) {
    const auto values = drawn(dtype, 200'000, Interval{4, 16}, Distribution::normal).doubles();
    for (const double z : {-2.5, -1.0, -0.1, 0.0, 0.5, 2.0}) {
      expect_share(values, std::erfc(-z / std::numbers::sqrt2) / 2,
                   [&](double x) { return x < 10 + 2 * z; });
    }
    expect_share(values, 0.00135, [](double x) { return x == 16; });
  }
}

TEST(Generate, DrawsTheParametersOfANormalRangeOncePerTensor) {
  std::set<double> means;
  for (uint64_t key = 0; key < 20; ++key) {
    const auto values =
        drawn(float32, 2000, NormalRange{{10, 20}, {0, 0}}, Distribution::uniform, {key}).doubles();
    EXPECT_THAT(values, testing::Each(values[0]));
    means.insert(values[0]);
  }
  EXPECT_EQ(means.size(), 20U);
  EXPECT_THAT(means, testing::Each(testing::AllOf(testing::Ge(10), testing::Le(20))));
  const NormalRange fixed{{100, 100}, {5, 5}};
  expect_share(drawn(float32, 50'000, fixed).doubles(), 0.1587, [](double x) { return x > 105; });
  expect_share(drawn(int16, 50'000, fixed).doubles(), 0.0797, [](double x) { return x == 100; });
}

TEST(Generate, DrawsEveryIntegerOfTheRangeEquallyOften) {
  for (const DType dtype : integer_dtypes) {
    const auto top = highest_value(dtype);
    std::map<uint64_t, int> counts;
    for (const uint64_t value : drawn(dtype, 30'000, Interval{top - 2, top}).as<uint64_t>(uint64)) {
      ++counts[static_cast<uint64_t>(top) - value];
    }
    EXPECT_EQ(counts.size(), 3U);
    for (const uint64_t below_top : {0, 1, 2}) EXPECT_NEAR(counts[below_top], 10'000, 400);
  }
  EXPECT_THAT(drawn(int8, 99, Interval{-1.9, 0.9}).doubles(), testing::Each(testing::AnyOf(-1, 0)));
  expect_share(drawn(boolean, 9999, Interval{7, -7}).doubles(), 0.5,
               [](double x) { return x == 1; });
}

TEST(Generate, SpreadsIntegersOverWideRanges) {
  for (const DType dtype : integer_dtypes) {
    for (const long double inset : {0, 1}) {
      const Interval range{lowest_value(dtype) + inset, highest_value(dtype)};
      const auto cut = static_cast<double>(lowest_value(dtype) / 2 + (range.high + 1) / 2);
      expect_share(drawn(dtype, 20'000, range).doubles(), 0.5, [&](double x) { return x < cut; });
    }
  }
}

TEST(Generate, MakesHalfOfANaNRangeNaN) {
  for (const DType dtype : float_dtypes) {
    const auto values = drawn(dtype, 20'000, Interval{NAN, NAN}, Distribution::normal).doubles();
    expect_share(values, 0.5, [](double x) { return std::abs(x) <= 1; });
    expect_share(values, 0.5, [](double x) { return std::isnan(x); });
  }
}

TEST(Generate, PlantsOnlyTheInfinitiesOfTheRange) {
  const auto both = drawn(bfloat16, 59, Interval{-HUGE_VALL, HUGE_VAL}).doubles();
  EXPECT_EQ(share_of(both, [](double x) { return std::abs(x) <= 1; }), 55.0 / 59);
  EXPECT_THAT((std::vector{both[0], both[1], both[57], both[58]}),
              testing::ElementsAre(-HUGE_VAL, -HUGE_VAL, HUGE_VAL, HUGE_VAL));
  const auto above = drawn(float32, 10, Interval{5, HUGE_VAL}).doubles();
  EXPECT_EQ(share_of(above, [](double x) { return x >= 5 && x <= 15; }), 0.9);
  EXPECT_EQ(above.back(), HUGE_VAL);
  const auto below = drawn(float8_e4m3fn, 10, Interval{-HUGE_VALL, 0}).doubles();
  EXPECT_EQ(share_of(below, [](double x) { return x >= -1 && x <= 0; }), 0.9);
  EXPECT_EQ(below.front(), -448);
}

TEST(Generate, NamesTheProblemWithARecipe) {
  const std::vector<std::pair<TensorRecipe, const char*>> recipes = {
      {{complex64, {1}}, "complex64"},
      {{float32, {-1}}, "shape"},
      {{float32, {1}, Interval{2, 1}}, "low end above"},
      {{int32, {1}, Interval{NAN, 1}}, "NaN"},
      {{uint8, {1}, Interval{256, 300}}, "no uint8 value"},
      {{float32, {1}, NormalRange{{0, HUGE_VAL}, {1, 1}}}, "finite"},
      {{float32, {1}, NormalRange{{0, 0}, {-1, 1}}}, "negative"}};
  for (const auto& [recipe, problem] : recipes) {
    EXPECT_THAT(problem_with(recipe).value_or(""), HasSubstr(problem));
    EXPECT_THROW(generate(recipe, {}, {}, recipe.dtype, nullptr), std::invalid_argument);
  }
  EXPECT_THROW(generate({int32, {1}}, {}, {}, float64, nullptr), std::invalid_argument);
}

}  // namespace
}  // namespace kb
