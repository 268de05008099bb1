#include "tensor/permutation.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <numeric>

namespace kb {
namespace {

template <typename Element>
std::vector<Element> permuted(const std::vector<Element>& values, DType dtype, uint64_t key) {
  std::vector<Element> result(values.size());
  permute({dtype, {std::ssize(values)}, reinterpret_cast<const std::byte*>(values.data())},
          {key, 0}, reinterpret_cast<std::byte*>(result.data()));
  return result;
}

template <typename Element>
bool keeps_all_values(size_t count, DType dtype, uint64_t key) {
  std::vector<Element> values(count);
  std::iota(values.begin(), values.end(), Element{});
  std::vector<Element> result = permuted(values, dtype, key);
  std::ranges::sort(values);
  std::ranges::sort(result);
  return result == values;
}

RC_GTEST_PROP(Permutation, KeepsEveryValue, (uint64_t key)) {
  const size_t count = *rc::gen::element<size_t>(0, 4096, 8190) + *rc::gen::inRange<size_t>(0, 5);
  const bool keeps = key % 2 == 0 ? keeps_all_values<uint16_t>(count, DType::float16, key)
                                  : keeps_all_values<int64_t>(count, DType::int64, key);
  RC_ASSERT(keeps);
}

TEST(Permutation, DependsOnTheKeyAloneAndKeepsNoNeighbours) {
  std::vector<int32_t> values(300'001);
  std::iota(values.begin(), values.end(), 0);
  const std::vector<int32_t> one = permuted(values, DType::int32, 1);
  const std::vector<int32_t> other = permuted(values, DType::int32, 2);
  EXPECT_EQ(one, permuted(values, DType::int32, 1));
  size_t alike = 0;
  size_t neighbours = 0;
  for (size_t i = 1; i < values.size(); ++i) {
    alike += one[i] == other[i];
    neighbours += one[i] == one[i - 1] + 1;
  }
  EXPECT_LT(alike, 100);
  EXPECT_LT(neighbours, 1000);
}

}  // namespace
}  // namespace kb
