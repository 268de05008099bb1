#include "accuracy/indices.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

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
