#include <gtest/gtest.h>

#include "device/roofline.hpp"

namespace kb {
namespace {

/// Storages 0 and 1 are the float16 inputs, 9 is the float32 output, and all are 4 x 4.
Work work_of_calls(const std::string& calls) {
  Json trace = Json::parse(R"({
    "layouts": [
      {"dtype": "float16", "item_bytes": 2, "shape": [4, 4], "strides": [4, 1], "storage_bytes": 32},
      {"dtype": "float32", "item_bytes": 4, "shape": [4, 4], "strides": [4, 1], "storage_bytes": 64}],
    "operators": [
      {"name": "aten._to_copy", "tags": [], "attributes": {}},
      {"name": "aten.mm", "tags": [], "attributes": {}},
      {"name": "aten.exp_", "tags": ["pointwise"], "attributes": {}},
      {"name": "custom.mystery", "tags": [], "attributes": {}}],
    "inputs": [[0, 0, 0], [1, 0, 0]], "copies": [], "outputs": [[9, 1, 0], null]})");
  trace["calls"] = Json::parse("[" + calls + "]");
  return count_work(trace);
}

const std::string casts = R"([0, {"self": [[0, 0, 0]]}, [[2, 1, 0]]],
                             [0, {"self": [[1, 0, 0]]}, [[3, 1, 0]]],)";
const std::string product = R"([1, {"self": [[2, 1, 0]], "mat2": [[3, 1, 0]]}, [[9, 1, 0]]])";

TEST(Work, KeepsTheDtypeOfWidenedInputs) {
  const Work work = work_of_calls(casts + product);
  EXPECT_EQ(work.matrix_operations, (std::map<DType, double>{{DType::float16, 128}}));
  EXPECT_EQ(work.bytes, 128);
}

TEST(Work, FollowsAnInPlaceCall) {
  const Work work = work_of_calls(casts + product + R"(,[2, {"self": [[9, 1, 0]]}, [[9, 1, 0]]])");
  EXPECT_EQ(work.matrix_operations.at(DType::float16), 128);
  EXPECT_EQ(work.vector_operations, 8);
}

TEST(Work, DropsWhatIsOverwritten) {
  const Work work = work_of_calls(casts + product + R"(,[0, {"self": [[0, 0, 0]]}, [[9, 1, 0]]])");
  EXPECT_TRUE(work.matrix_operations.empty());
  EXPECT_EQ(work.bytes, 96);
}

TEST(Work, CountsOnlyTheOutputOfWhatItCannotFollow) {
  const std::string unknown = R"([3, {"self": [[0, 0, 0]]}, [[9, 1, 0]]])";
  for (const std::string& calls : {unknown, product}) {
    const Work work = work_of_calls(calls);
    EXPECT_TRUE(work.matrix_operations.empty());
    EXPECT_EQ(work.vector_operations, 0);
    EXPECT_EQ(work.bytes, 64);
  }
}

TEST(Work, RefusesADamagedTrace) {
  EXPECT_ANY_THROW(work_of_calls(R"([7, {}, [[9, 1, 0]]])"));
  EXPECT_ANY_THROW(work_of_calls(R"([0, {}, [[9, 5, 0]]])"));
}

}  // namespace
}  // namespace kb
