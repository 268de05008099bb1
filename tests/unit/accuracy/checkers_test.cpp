#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <cmath>
#include <random>

#include "accuracy/distances.hpp"
#include "accuracy/error_tally.hpp"
#include "accuracy/scan.hpp"
#include "base/parallel.hpp"
#include "checking.hpp"

namespace kb {
namespace {

using enum DType;
using testing::HasSubstr;

/// `count` times `usual`, but for some positions.
TestTensor mostly(DType dtype, size_t count, double usual,
                  const std::map<size_t, double>& others = {}) {
  std::vector<double> values(count, usual);
  for (const auto& [position, value] : others) values.at(position) = value;
  return tensor_of(dtype, values);
}

TEST(RelativeError, ReportsTheOverallErrorsOfAPass) {
  on_every_target([] {
    const Checked result = checked(mostly(float16, 65, 2, {{3, 2 + 0x1p-8}, {9, NAN}}),
                                   mostly(float16, 65, 2, {{9, NAN}}));
    EXPECT_TRUE(result.passed);
    EXPECT_EQ(result.total_count, 65U);
    EXPECT_EQ(result.threshold, 0x1p-10);
    EXPECT_NEAR(result.mare, 0x1p-9, 1e-9);
    EXPECT_NEAR(result.mere, 0x1p-15, 1e-11);
    EXPECT_EQ(result.max_diff, 0x1p-8);
    EXPECT_EQ(result.mean_diff, 0x1p-14);
    EXPECT_FALSE(result.regions);
  });
}

TEST(RelativeError, AsksForTheNativeResultOnlyWhenItMatters) {
  const TestTensor truth = mostly(float32, 64, 0);
  const TestTensor native = mostly(float64, 64, 0, {{7, 1e-6}, {8, 1e-6}});
  const Checked two = checked(mostly(float32, 64, 0, {{1, 1e-6}, {2, 1e-6}}), truth, {&native});
  EXPECT_TRUE(two.passed);
  EXPECT_EQ(two.native_calls, 0);
  EXPECT_FALSE(two.regions->small.native_errors);

  const TestTensor three_errors = mostly(float32, 64, 0, {{1, 1e-6}, {2, 3e-6}, {3, 1e-6}});
  const Checked three = checked(three_errors, truth, {&native});
  EXPECT_TRUE(three.passed);
  EXPECT_EQ(three.native_calls, 1);
  EXPECT_EQ(three.regions->small.total, 64U);
  EXPECT_EQ(three.regions->small.errors, 3U);
  EXPECT_EQ(three.regions->small.native_errors, 2U);

  const Checked alone = checked(three_errors, truth);
  EXPECT_THAT(alone.cause, HasSubstr("3 of 64 values near zero"));
  EXPECT_EQ(alone.worst->index, Shape{2});
  EXPECT_EQ(checked(mostly(float32, 64, NAN), truth, {&native}).native_calls, 0);
}

TEST(RelativeError, PointsToTheElementBehindEachKindOfFailure) {
  struct Failure {
    double truth;
    double usual;
    double worst;
    const char* cause;
  };
  const std::vector<Failure> failures = {{8, 8, NAN, "NaN"},
                                         {HUGE_VAL, HUGE_VAL, -HUGE_VAL, "wrong sign"},
                                         {8, 8, 9, "1 of 300006 values of normal size"},
                                         {8, 8.002, 8.004, "mean relative error"},
                                         {0.001, 0.0011, 0.002, "cancellation"},
                                         {0, 0, 5, "times the most"}};
  for (const Failure& failure : failures) {
    TestTensor actual = mostly(float32, 300'006, failure.usual, {{290'001, failure.worst}});
    TestTensor truth = mostly(float32, 300'006, failure.truth);
    actual.shape = truth.shape = {3, 100'002};
    on_every_target([&] {
      const Checked result = checked(actual, truth);
      EXPECT_THAT(result.cause, HasSubstr(failure.cause));
      EXPECT_EQ(result.worst->index, (Shape{2, 89'997}));
      EXPECT_EQ(std::stof(result.worst->expected), static_cast<float>(failure.truth));
    });
  }
}

TEST(RelativeError, DecidesAtABoundAsFloat64Does) {
  const double r = 0x1p-12 / (3 + 1e-7);
  const TestTensor truth = mostly(float32, 4096, 3);
  const TestTensor all_off = mostly(float32, 4096, 3 + 0x1p-12);
  const TestTensor one_off = mostly(float32, 4096, 3, {{77, 3 + 0x1p-12}});
  on_every_target([&] {
    for (const double side : {1 - 1e-11, 1 + 1e-11}) {
      EXPECT_EQ(checked(all_off, truth, {.thresholds = {{"float32", r * side}}}).passed, side > 1);
      EXPECT_EQ(checked(one_off, truth, {.thresholds = {{"float32", r * side / 10}}}).passed,
                side > 1);
    }
    // In float32, both distances round to the bound of the small region.
    const TestTensor at_bound = mostly(bfloat16, 64, 0x1p-16);
    EXPECT_TRUE(checked(at_bound, mostly(bfloat16, 64, 0x1p-60)).passed);
    EXPECT_FALSE(checked(at_bound, mostly(bfloat16, 64, -0x1p-60)).passed);
  });
}

TEST(RelativeError, SumsAlikeOnAnyNumberOfThreads) {
  std::vector<double> values(800'000);
  for (size_t i = 0; i < values.size(); ++i) values[i] = 1 + 1e-5 * std::sin(i);
  const TestTensor actual = tensor_of(float32, values);
  const TestTensor truth = mostly(float32, values.size(), 1);
  const double on_all_cores = checked(actual, truth).mere;
  // A loop inside another runs on one thread.
  parallel_for(2, 1, [&](size_t, size_t) { EXPECT_EQ(checked(actual, truth).mere, on_all_cores); });
}

/// An output, its truth and a native result, of any size and accuracy.
std::vector<TestTensor> random_results(DType dtype, int count, std::mt19937& random) {
  const int exponent =
      (static_cast<int>(random() % 280) - 140) / std::array{1, 8, 30}[random() % 3];
  const std::array<double, 5> specials = {NAN, HUGE_VAL, -HUGE_VAL, 0, 3e38};
  const double calm = std::array{9.0, 99.0, 400.0, 1e4}[random() % 4];
  const uint32_t kind = random() % 3;
  std::normal_distribution<double> normal;
  std::array<std::vector<double>, 3> values;
  for (int i = 0; i < count; ++i) {
    double truth = std::ldexp(normal(random), exponent);
    if (kind == 1 && random() % 9 == 0) truth = specials[random() % 5];
    for (auto& side : values) {
      const bool special = kind == 2 && random() % 50 == 0;
      side.push_back(special ? specials[random() % 5] : truth * (1 + normal(random) / calm));
    }
  }
  return {tensor_of(dtype, values[0]), tensor_of(dtype, values[1]), tensor_of(dtype, values[2])};
}

RC_GTEST_PROP(RelativeError, TalliesInFloat32AsInFloat64, (uint32_t seed)) {
  std::mt19937 random(seed);
  const std::vector<TestTensor> tensors = random_results(float_dtypes[random() % 5], 259, random);
  ErrorPass pass{.actual = Reals(tensors[0].view()),
                 .truth = Reals(tensors[1].view()),
                 .bounds = {0x1p-10, 0x1p-11, 0x1p-16, 0x1p-5},
                 .detail = Detail::regions,
                 .exact = true};
  const auto counts = [](const ErrorTally& tally) {
    std::vector counts = {tally.nan_clashes, tally.infinity_clashes, tally.valid};
    for (const auto& region : tally.regions)
      counts.insert(counts.end(), {region.total, region.errors});
    return counts;
  };
  ErrorTally exact = tally_errors(pass, 0, 259);
  // The native result is measured only once no clash is left.
  if (random() % 2 == 0 && exact.nan_clashes + exact.infinity_clashes == 0) {
    pass.native = Reals(tensors[2].view());
    exact = tally_errors(pass, 0, 259);
  }
  pass.exact = false;
  for_each_simd_target([&](const char*) {
    const ErrorTally fast = tally_errors(pass, 0, 259);
    RC_ASSERT(counts(fast) == counts(exact));
    for (const auto figure : {&ErrorTally::sum_r, &ErrorTally::max_r, &ErrorTally::max_d,
                              &ErrorTally::normal_sum_r, &ErrorTally::max_error_d}) {
      RC_ASSERT(std::abs(fast.*figure - exact.*figure) <= tally_precision * exact.*figure);
    }
  });
}

TEST(RelativeError, LeavesSpecialValuesOutOfTheMeanWhereFloat8BlocksAreEqual) {
  for (const DType dtype : {float8_e4m3fn, float8_e5m2}) {
    const std::map<size_t, double> specials = {{1, NAN}, {70, HUGE_VAL}, {2047, -HUGE_VAL}};
    std::map<size_t, double> off = specials;
    off[8000] = 2.5;
    on_every_target([&] {
      const Checked result = checked(mostly(dtype, 8195, 2, off), mostly(dtype, 8195, 2, specials));
      EXPECT_TRUE(result.passed);
      EXPECT_EQ(result.mean_diff, 0.5 / 8192);
    });
  }
}

RC_GTEST_PROP(RelativeError, MeasuresIntegersAsPlainArithmeticDoes, (uint32_t seed)) {
  std::mt19937_64 random(seed);
  const DType dtype = integer_dtypes[random() % 8];
  const std::array dtypes = {dtype, random() % 2 == 0 ? dtype : integer_dtypes[random() % 8]};
  const auto count = static_cast<int64_t>(1 + random() % 700);
  const uint64_t shift = random() % 2 == 0 ? 0 : random() % 64;
  std::vector<TestTensor> sides;
  std::vector<__int128> differences(count);
  for (const DType side : dtypes) {
    std::vector<uint64_t> bits(count);
    for (uint64_t& it : bits) it = random() >> shift;
    const auto values =
        sides.emplace_back(side, Shape{count}, uint64, bits.data()).as<int64_t>(int64);
    for (int64_t i = 0; i < count; ++i) {
      const __int128 value = side == uint64 ? __int128{bits[i]} : __int128{values[i]};
      differences[i] = value - differences[i];
    }
  }
  const double tolerance =
      std::ldexp(1.5, static_cast<int>(random() % (8 * size_of(dtype) + 2)) - 1);
  uint64_t mismatches = 0;
  double largest = 0;
  double sum = 0;
  for (const __int128 difference : differences) {
    const __int128 distance = std::max(difference, -difference);
    mismatches += distance > static_cast<__int128>(tolerance) ? 1 : 0;
    largest = std::max(largest, static_cast<double>(distance));
    sum += static_cast<double>(distance);
  }
  for_each_simd_target([&](const char*) {
    const Checked result =
        checked(sides[0], sides[1], {.thresholds = {{std::string(name_of(dtype)), tolerance}}});
    RC_ASSERT(result.mismatch_count == mismatches);
    RC_ASSERT(result.max_diff == largest);
    RC_ASSERT(std::abs(result.mean_diff * static_cast<double>(count) - sum) <= 1e-12 * sum);
  });
}

TEST(Checkers, TakeAnyByteButZeroForTrue) {
  TestTensor twos(boolean, {99});
  std::ranges::fill(twos.bytes, std::byte{2});
  on_every_target(
      [&] { EXPECT_EQ(checked(twos, mostly(boolean, 99, 1, {{98, 0}})).mismatch_count, 1U); });
}

TEST(RelativeError, ComparesComplexValuesAsPairs) {
  const TestTensor truth = tensor_of(complex64, {1, 2, 3, 4});
  const TestTensor actual = tensor_of(complex64, {1, 2, 3, 4.5});
  const Checked result = checked(actual, truth);
  EXPECT_EQ(result.worst->index, Shape{1});
  EXPECT_EQ(result.worst->actual, "(3, 4.5)");
  EXPECT_TRUE(checked(actual, truth, {.thresholds = {{"float32", 0.1}}}).passed);
}

TEST(RelativeError, ShowsBitsThatTheTextWouldHide) {
  const Checked result = checked(tensor_of(float32, {std::nan("0x20000000")}),
                                 tensor_of(float32, {NAN}), {.thresholds = {{"float32", 0}}});
  EXPECT_EQ(result.worst->actual, "nan (bits 0x7fc00001)");
}

TEST(RelativeError, MeasuresIntegersAcrossDtypesWithoutWrapping) {
  const uint64_t all_ones = UINT64_MAX;
  const Checked result = checked({uint64, {}, uint64, &all_ones}, {int64, {}, int64, &all_ones},
                                 {.thresholds = {{"uint64", 1e19}}});
  EXPECT_EQ(result.max_diff, 0x1p64);
  EXPECT_EQ(result.worst->actual, "18446744073709551615");
  EXPECT_EQ(result.worst->expected, "-1");
  EXPECT_TRUE(checked(mostly(int8, 999, -5), mostly(int64, 999, -5)).passed);
  const Checked two = checked(mostly(int32, 999, 5, {{1, 6}, {2, 7}, {900, 2}}),
                              mostly(int64, 999, 5), {.thresholds = {{"int32", 1}}});
  EXPECT_EQ(two.mismatch_count, 2U);
  EXPECT_EQ(two.worst->index, Shape{900});
  EXPECT_FALSE(
      checked(mostly(boolean, 1, 1), mostly(boolean, 1, 0), {.thresholds = {{"bool", 1}}}).passed);
}

TEST(Checkers, PassEmptyTensorsAndRefuseOnesThatDoNotMatch) {
  for (const char* checker : {"relative_error", "allclose"}) {
    for (const DType dtype : {float16, int32}) {
      EXPECT_TRUE(checked({dtype, {3, 0}}, {dtype, {3, 0}}, {.checker = checker}).passed);
      EXPECT_THROW(checked({dtype, {3}}, {dtype, {2}}, {.checker = checker}),
                   std::invalid_argument);
    }
  }
  const TestTensor too_short(float32, {1});
  EXPECT_THROW(checked(mostly(float32, 2, 1), mostly(float32, 2, 2), {&too_short}),
               std::invalid_argument);
}

TEST(Allclose, AppliesItsTolerancesToEveryElement) {
  struct Row {
    DType dtype;
    double others;
    double truth;
    double actual;
    bool passes;
  };
  const std::vector<Row> rows = {
      {float32, 1, 0, 9e-5, true},          {float32, 1, 0, 11e-5, false},
      {float32, 1, 100, 100.01, true},      {float32, 1, 100, 100.011, false},
      {float16, 1, 0, 9e-3, true},          {float32, 1e-6, 1e-6, 0, false},
      {float32, 0.1, 0, 9e-6, true},        {float32, HUGE_VAL, 1e-6, 0, false},
      {float64, 1, NAN, NAN, true},         {bfloat16, 1, NAN, 1, false},
      {float16, 1, HUGE_VAL, 65504, false}, {float8_e5m2, 1, 1, 1.25, false},
      {int32, 1, 1000, 1005, false},        {boolean, 1, 0, 0, true}};
  on_every_target([&] {
    for (const Row& row : rows) {
      for (const size_t position : {5, 4100}) {
        const Checked result = checked(
            mostly(row.dtype, 4103, row.others, {{position, row.actual}}),
            mostly(row.dtype, 4103, row.others, {{position, row.truth}}), {.checker = "allclose"});
        ASSERT_EQ(result.passed, row.passes) << "row " << &row - rows.data();
        EXPECT_TRUE(row.passes || result.worst->index == Shape{static_cast<int64_t>(position)});
      }
    }
  });
  const Checked loose = checked(mostly(float32, 1, 3), mostly(float32, 1, 2),
                                {nullptr, {{"atol", 0.5}, {"rtol", 0.25}}, "allclose"});
  EXPECT_TRUE(loose.passed);
  EXPECT_EQ(loose.atol, 0.5);
}

RC_GTEST_PROP(Allclose, DecidesShortFloatsAsRoundingEachStepDoes, (uint32_t seed)) {
  std::mt19937 random(seed);
  const DType dtype = random() % 2 == 0 ? float16 : bfloat16;
  const auto rounded = [&](double value) { return tensor_of(dtype, {value}).doubles()[0]; };
  const double atol = std::array{0.0, 1e-7, 1e-2}[random() % 3];
  const double rtol = std::array{0.0, 1e-2, 0.4}[random() % 3];
  std::uniform_real_distribution<double> unit(-1, 1);
  for (int i = 0; i < 20; ++i) {
    const double g = rounded(std::ldexp(unit(random), static_cast<int>(random() % 36) - 22));
    const double a = rounded(g + (atol + rtol * std::abs(g)) * (1 + unit(random) / 64));
    const double allowed = rounded(rounded(atol) + rounded(static_cast<float>(rtol) * std::abs(g)));
    for_each_simd_target([&](const char*) {
      const Checked result = checked(mostly(dtype, 16, 1, {{3, a}}), mostly(dtype, 16, 1, {{3, g}}),
                                     {nullptr, {{"atol", atol}, {"rtol", rtol}}, "allclose"});
      RC_ASSERT(result.passed == (rounded(std::abs(a - g)) <= allowed));
    });
  }
}

TEST(Checkers, CountAndPointPastFourBillionElements) {
  const size_t wrong = (size_t{1} << 32) + 5;
  const Shape shape = {static_cast<int64_t>(wrong / 3 + 2), 3};
  const Scan<Distances> scan(element_count(shape), [&](size_t begin, size_t end) {
    return Distances{end - begin, begin <= wrong && wrong < end ? 2.0 : 1.0};
  });
  EXPECT_EQ(scan.total().mismatches, element_count(shape));
  EXPECT_EQ(index_of(scan.locate(&Distances::largest), shape), (Shape{1'431'655'767, 0}));
}

}  // namespace
}  // namespace kb
