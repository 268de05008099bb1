#include "accuracy/indices.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>
#include <sys/mman.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "tensor/tensors.hpp"

namespace kb {
namespace {

using enum DType;
using testing::HasSubstr;

const TestTensor two_rows = tensor_of(float16, {2, 4}, {3, 7, 7, -0.0, NAN, 1, 2, 1});

OutputResult gathered(const Shape& shape, const std::vector<double>& indices,
                      const std::vector<double>& values, IndexComparison options = {.dim = -1}) {
  const TestTensor index_tensor = tensor_of(int64, shape, indices);
  const TestTensor value_tensor = tensor_of(float32, shape, values);
  options.indices = index_tensor.view();
  options.values = value_tensor.view();
  options.source = two_rows.view();
  return check_indices(options);
}

TEST(Indices, AcceptAnyTieBreakAndCompareByValue) {
  EXPECT_TRUE(gathered({2, 2}, {1, 2, 0, 3}, {7, 7, NAN, 1}).passed);
  EXPECT_TRUE(gathered({2, 2}, {2, 3, 0, 1}, {7, 0, -NAN, 1}).passed);
  EXPECT_TRUE(gathered({1, 3}, {0, 1, 1}, {3, 1, 2}, {.dim = 0}).passed);
  EXPECT_TRUE(gathered({2, 0}, {}, {}).passed);
  const OutputResult wrong = gathered({2, 2}, {1, 2, 0, 2}, {7, 7, NAN, 1});
  EXPECT_THAT(wrong.cause, HasSubstr("1 of 4 indices point to another value"));
  EXPECT_EQ(wrong.worst->index, (Shape{1, 1}));
  EXPECT_EQ(wrong.worst->expected, "an index of 1, not of 2");
}

TEST(Indices, MustLieInRange) {
  for (const double index : {-1.0, 4.0, 0x1p32, -0x1p63}) {
    EXPECT_THAT(gathered({1, 1}, {index}, {3}).cause, HasSubstr("outside [0, 4)"));
  }
  const TestTensor nothing(float32, {2, 0});
  const TestTensor zeros(int32, {2});
  EXPECT_THAT(check_indices({zeros.view(), nothing.view(), 1}).cause, HasSubstr("outside [0, 0)"));
}

TEST(Indices, MayRepeatOnlyAtFullLengthUnlessDistinct) {
  EXPECT_THAT(gathered({1, 2}, {1, 1}, {7, 7}).cause, HasSubstr("repeat"));
  EXPECT_TRUE(gathered({1, 4}, {0, 1, 1, 1}, {3, 7, 7, 7}, {.dim = 1, .prefix = true}).passed);
  EXPECT_EQ(
      gathered({1, 4}, {0, 1, 1, 1}, {3, 7, 7, 7}, {.dim = 1, .distinct = true}).mismatch_count,
      2U);
  EXPECT_THAT(gathered({1, 4}, {0, 2, 2, 2}, {3, 7, 7, 7}, {.dim = 1, .prefix = true}).cause,
              HasSubstr("1 of 4 indices point past"));
}

TEST(Indices, MustHaveTheRightDtypeAndShape) {
  const auto cause = [](const TestTensor& indices, const std::optional<TestTensor>& values,
                        bool keepdim = false) {
    IndexComparison comparison{indices.view(), two_rows.view(), 1, {}, {}, keepdim};
    if (values) comparison.values = values->view();
    return check_indices(comparison).cause;
  };
  EXPECT_THAT(cause({float32, {2}}, {}), HasSubstr("not integers"));
  EXPECT_THAT(cause({boolean, {2}}, {}), HasSubstr("not integers"));
  EXPECT_THAT(cause({int64, {2, 1}}, {}), HasSubstr("not [2]"));
  EXPECT_THAT(cause({int64, {2}}, {}, true), HasSubstr("not [2, 1]"));
  EXPECT_THAT(cause({int64, {2, 2}}, TestTensor(float16, {2, 1})), HasSubstr("their values"));
  EXPECT_THAT(cause({int64, {3, 1}}, TestTensor(float16, {3, 1})), HasSubstr("do not fit"));
  EXPECT_THAT(cause({int64, {}}, TestTensor(float16, {})), HasSubstr("do not fit"));
  EXPECT_THAT(cause({int64, {2, 1}}, TestTensor(complex64, {2, 1})), HasSubstr("cannot come"));
  EXPECT_THROW(gathered({2, 1}, {0, 0}, {0, 0}, {.dim = 2}), std::invalid_argument);
}

TEST(Indices, FindTheExtremeOfNaNsScalarsAndLongIntegers) {
  const auto passes = [](const TestTensor& source, const TestTensor& indices, Extreme extreme) {
    return check_indices({indices.view(), source.view(), -1, {}, extreme}).passed;
  };
  EXPECT_TRUE(passes(two_rows, tensor_of(uint8, {2, 0}), Extreme::largest));
  EXPECT_TRUE(passes(two_rows, tensor_of(uint8, {3, 0}), Extreme::smallest));
  EXPECT_FALSE(passes(two_rows, tensor_of(uint8, {2, 2}), Extreme::largest));
  EXPECT_TRUE(passes({float32, {}}, {int64, {}}, Extreme::largest));
  const std::array<uint64_t, 3> longs = {UINT64_MAX - 1, UINT64_MAX, 1};
  for (const double index : {0, 1, 2}) {
    EXPECT_EQ(passes({uint64, {3}, uint64, longs.data()}, tensor_of(int64, {}, {index}),
                     Extreme::largest),
              index == 1);
  }
}

RC_GTEST_PROP(Indices, FindTheExtremeOfEveryDtypeAsPlainComparisonsDo, (uint32_t seed)) {
  std::mt19937 random(seed);
  const bool of_floats = random() % 2 == 0;
  DType dtype = of_floats ? float_dtypes[random() % 6] : integer_dtypes[random() % 8];
  if (random() % 16 == 0) dtype = boolean;
  const std::vector<Shape> shapes = {{9, 1, 1},  {7, 5, 1},  {3, 131, 1},
                                     {2, 70, 3}, {3, 4, 67}, {1, 2, 2100}};
  const Shape& shape = shapes[random() % shapes.size()];
  const std::array<double, 10> pool = {0, -0.0, 1, -1, 0.25, -96, 96, HUGE_VAL, -HUGE_VAL, NAN};
  // As doubles, a uint64's -1 and -96 would be equal.
  const size_t kinds = 2 + random() % (of_floats ? 9 : dtype == uint64 ? 4 : 6);
  std::vector<double> values(element_count(shape));
  for (double& value : values) value = pool[random() % 4 == 0 ? random() % kinds : random() % 2];
  const TestTensor source = tensor_of(dtype, shape, values);
  values = source.doubles();
  const double sign = random() % 2 == 0 ? 1 : -1;
  std::vector<double> indices;
  uint64_t beaten = 0;
  for (int64_t slice = 0; slice < shape[0] * shape[2]; ++slice) {
    const auto at = [&](int64_t i) {
      return sign * values[(slice / shape[2] * shape[1] + i) * shape[2] + slice % shape[2]];
    };
    const auto chosen = static_cast<int64_t>(random() % shape[1]);
    indices.push_back(static_cast<double>(chosen));
    bool is_beaten = false;
    for (int64_t i = 0; i < shape[1]; ++i) is_beaten |= !(at(i) <= at(chosen));
    beaten += is_beaten && !std::isnan(at(chosen)) ? 1 : 0;
  }
  const TestTensor claimed = tensor_of(int16, {shape[0], shape[2]}, indices);
  const Extreme extreme = sign > 0 ? Extreme::largest : Extreme::smallest;
  for_each_simd_target([&](const char*) {
    RC_ASSERT(check_indices({claimed.view(), source.view(), 1, {}, extreme}).mismatch_count ==
              beaten);
  });
}

TEST(Indices, AreCheckedAgainstAllOfASliceThatTheCoresShare) {
  for (const int64_t width : {1, 3}) {
    TestTensor source(int8, {2'200'001, width});
    const TestTensor zeros(int64, {width});
    EXPECT_TRUE(check_indices({zeros.view(), source.view(), 0}).passed);
    source.bytes.back() = std::byte{1};
    const OutputResult result = check_indices({zeros.view(), source.view(), 0});
    EXPECT_EQ(result.mismatch_count, 1U);
    EXPECT_EQ(result.worst->index, Shape{width - 1});
  }
}

TEST(Indices, ReachElementsAboveFourBillion) {
  const int64_t extent = (int64_t{1} << 20) + 1;
  const Shape shape = {extent, 4100};
  void* memory = mmap(nullptr, element_count(shape), PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  ASSERT_NE(memory, MAP_FAILED);
  auto* source = static_cast<std::byte*>(memory);
  source[(extent - 1) * 4100 + 1] = std::byte{7};
  const TestTensor indices = tensor_of(int32, {1, 2}, {0, static_cast<double>(extent - 1)});
  const auto passes = [&](double value) {
    const TestTensor values = tensor_of(int8, {1, 2}, {0, value});
    return check_indices({indices.view(), {int8, shape, source}, 0, values.view()}).passed;
  };
  EXPECT_TRUE(passes(7));
  EXPECT_FALSE(passes(0));
  munmap(memory, element_count(shape));
}

/// A source of shape [outer, extent, inner] whose slices are shuffles of 0 .. extent - 1, with the
/// right top-k result.
struct TopK {
  TopK(int64_t outer, int64_t extent, int64_t inner, int64_t k, std::mt19937& random)
      : source(outer * extent * inner), indices(outer * k * inner), values(indices.size()) {
    std::vector<int64_t> order(extent);
    std::iota(order.begin(), order.end(), 0);
    for (int64_t slice = 0; slice < outer * inner; ++slice) {
      std::ranges::shuffle(order, random);
      for (int64_t rank = 0; rank < extent; ++rank) {
        const auto value = static_cast<double>(extent - 1 - rank);
        source[(slice / inner * extent + order[rank]) * inner + slice % inner] = value;
        if (rank >= k) continue;
        const int64_t element = (slice / inner * k + rank) * inner + slice % inner;
        indices[element] = static_cast<double>(order[rank]);
        values[element] = value;
      }
    }
  }

  std::vector<double> source, indices, values;
};

RC_GTEST_PROP(Indices, PassWhenRightAndFailAtTheOneThatIsChanged, (uint32_t seed)) {
  // Slices that are shorter and longer than a block, side by side and end to end, on all cores.
  const std::vector<Shape> shapes = {{5, 3, 1},   {2, 1500, 1}, {3, 700, 2}, {2, 3, 600},
                                     {1, 9, 130}, {7, 2, 7},    {2, 2, 1},   {20, 2, 1700}};
  std::mt19937 random(seed);
  const Shape& shape = shapes[random() % shapes.size()];
  const bool reduce = random() % 2 == 0;
  const int64_t k = reduce ? 1 : std::min<int64_t>(shape[1], random() % 2 == 0 ? 2 : 600);
  TopK top(shape[0], shape[1], shape[2], k, random);
  const Shape top_shape = {shape[0], k, shape[2]};
  const TestTensor source = tensor_of(random() % 2 == 0 ? float32 : int16, shape, top.source);
  const auto check = [&] {
    const TestTensor indices = tensor_of(int32, top_shape, top.indices);
    const TestTensor values = tensor_of(source.dtype, top_shape, top.values);
    return check_indices({indices.view(), source.view(), 1,
                          reduce ? std::nullopt : std::optional(values.view()), Extreme::largest,
                          true, true});
  };
  for_each_simd_target([&](const char*) { RC_ASSERT(check().passed); });

  const auto pick = [&](int64_t extent) { return static_cast<int64_t>(random() % extent); };
  const Shape index = {pick(shape[0]), pick(k), pick(shape[2])};
  const int64_t element = (index[0] * k + index[1]) * shape[2] + index[2];
  if (index[1] > 0 && random() % 2 == 0) {
    top.indices[element] = top.indices[element - shape[2]];
    top.values[element] = top.values[element - shape[2]];
  } else {
    top.indices[element] = std::fmod(top.indices[element] + 1, shape[1]);
  }
  const OutputResult result = check();
  RC_ASSERT(result.mismatch_count == 1U);
  RC_ASSERT(result.worst->index == index);
}

}  // namespace
}  // namespace kb
