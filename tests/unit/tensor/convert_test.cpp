#include "tensor/convert.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <cmath>
#include <numeric>

#include "tensors.hpp"

namespace kb {
namespace {

const std::vector<DType> short_floats(float_dtypes.begin(), float_dtypes.begin() + 4);

/// Every bit pattern of a dtype of one or two bytes, in order.
TestTensor all_patterns(DType dtype) {
  std::vector<double> numbers(size_t{1} << (8 * size_of(dtype)));
  std::iota(numbers.begin(), numbers.end(), 0);
  TestTensor patterns = tensor_of(size_of(dtype) == 1 ? DType::uint8 : DType::uint16, numbers);
  patterns.dtype = dtype;
  return patterns;
}

TEST(Convert, RoundsToTheNearestValueAndTiesToEven) {
  on_every_target([] {
    for (const DType dtype : short_floats) {
      const std::vector<double> grid = all_patterns(dtype).doubles();
      std::vector<double> given;
      std::vector<double> expected;
      size_t i = 0;
      for (; std::isfinite(grid[i + 1]); ++i) {
        const double gap = grid[i + 1] - grid[i];
        given.insert(given.end(), {grid[i] + 0.49 * gap, grid[i] + gap / 2, -grid[i] - 0.51 * gap});
        expected.insert(expected.end(), {grid[i], grid[i + i % 2], -grid[i + 1]});
      }
      EXPECT_EQ(grid[i], highest_value(dtype));
      EXPECT_TRUE(tensor_of(dtype, given).doubles() == expected) << name_of(dtype);
    }
  });
}

TEST(Convert, GivesTheSameBitsOnEveryTargetEvenForNaN) {
  TestTensor floats(DType::float32, {65536});
  const TestTensor halves = all_patterns(DType::uint16);
  for (size_t i = 0; i < floats.bytes.size(); ++i)
    floats.bytes[i] = halves.bytes[i / 4 * 2 + i % 2];
  for (const DType dtype : short_floats) {
    const auto both_ways = [&] {
      return std::pair(TestTensor(dtype, floats.shape, floats.dtype, floats.bytes.data()).bytes,
                       all_patterns(dtype).as<uint32_t>(DType::float32));
    };
    const auto expected = both_ways();
    on_every_target([&] { EXPECT_TRUE(both_ways() == expected) << name_of(dtype); });
  }
}

TEST(Convert, OverflowsToInfinityOrElseNaN) {
  on_every_target([] {
    EXPECT_THAT(tensor_of(DType::float16, {65519, 65520, -1e300, NAN}).doubles(),
                testing::ElementsAre(65504, HUGE_VAL, -HUGE_VAL, testing::IsNan()));
    EXPECT_THAT(tensor_of(DType::float8_e4m3fn, {464, 465, HUGE_VAL}).doubles(),
                testing::ElementsAre(448, testing::IsNan(), testing::IsNan()));
  });
}

TEST(Convert, RoundsFloat64TwiceOnTheWayToSixteenBits) {
  EXPECT_EQ(tensor_of(DType::float16, {1 + 0x1p-11 + 0x1p-40}).doubles()[0], 1);
}

TEST(Convert, TruncatesToIntegersAndTestsForZeroToBool) {
  EXPECT_THAT(tensor_of(DType::int8, {-1.9, 1.9}).doubles(), testing::ElementsAre(-1, 1));
  EXPECT_EQ(tensor_of(DType::uint64, {0x1.8p63}).doubles()[0], 0x1.8p63);
  EXPECT_THAT(tensor_of(DType::boolean, {-0.0, 1e-300, NAN}).doubles(),
              testing::ElementsAre(0, 1, 1));
}

TEST(Convert, RefusesToMixComplexAndReal) {
  std::array<std::byte, 16> value{};
  EXPECT_THROW(convert(DType::complex64, value.data(), DType::float64, value.data() + 8, 1),
               std::invalid_argument);
}

RC_GTEST_PROP(Convert, KeepsSmallWholeNumbersAndWritesNothingMore, ()) {
  std::vector<DType> dtypes = float_dtypes;
  dtypes.insert(dtypes.end(), integer_dtypes.begin(), integer_dtypes.end());
  const DType from = dtypes[*rc::gen::inRange<size_t>(0, dtypes.size())];
  const DType to = dtypes[*rc::gen::inRange<size_t>(0, dtypes.size())];
  std::vector<double> values(*rc::gen::inRange<size_t>(0, 700));
  for (size_t i = 0; i < values.size(); ++i) values[i] = static_cast<double>(i % 7);
  const TestTensor source = tensor_of(from, values);
  const size_t count = values.size();
  values.resize(count + 16, 8);
  for_each_simd_target([&](const char*) {
    TestTensor destination = tensor_of(to, std::vector<double>(values.size(), 8));
    convert(from, source.bytes.data(), to, destination.bytes.data(), count);
    RC_ASSERT(destination.doubles() == values);
  });
}

}  // namespace
}  // namespace kb
