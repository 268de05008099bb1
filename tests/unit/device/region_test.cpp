#include "device/region.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <bitset>

namespace kb {
namespace {

struct DrawnView {
  Region region;
  std::bitset<512> bytes;
};

/// A random slice of a 6 x 6 x 6 array, possibly broadcast, with the bytes that it covers.
DrawnView draw_view() {
  int64_t offset = 0;
  std::vector<Region::Axis> axes;
  std::bitset<512> bytes = 1;
  for (const int64_t stride : {36, 1, 6}) {
    const int64_t first = *rc::gen::resize(100, rc::gen::inRange(0, 6));
    const int64_t step = *rc::gen::resize(100, rc::gen::inRange(0, 3));
    const int64_t most = (5 - first) / std::max<int64_t>(step, 1) + 1;
    const int64_t extent = *rc::gen::resize(100, rc::gen::inRange<int64_t>(1, most + 1));
    offset += first * stride;
    axes.push_back({step * stride, extent});
    for (int64_t i = 1; i < extent; ++i) bytes |= bytes << (step * stride);
  }
  return {{offset, axes}, bytes << offset};
}

RC_GTEST_PROP(Region, CountsEachByteOnceAndMissesNoOverlap, ()) {
  const DrawnView first = draw_view(), second = draw_view();
  RC_ASSERT(first.region.bytes() == static_cast<double>(first.bytes.count()));
  RC_ASSERT(first.region.may_overlap(second.region) || (first.bytes & second.bytes).none());
}

RC_GTEST_PROP(Demand, LiesBetweenTheLargestReadAndTheUnion, ()) {
  Demand demand;
  std::bitset<512> all;
  for (int i = 0; i < 6; ++i) {
    const DrawnView view = draw_view();
    demand.read(view.region, 1);
    all |= view.bytes;
    RC_ASSERT(demand.bytes() >= view.region.bytes());
  }
  RC_ASSERT(demand.bytes() <= static_cast<double>(all.count()));
  const DrawnView asked = draw_view();
  RC_ASSERT(demand.share_of(asked.region, 216) * asked.region.bytes() <=
            static_cast<double>((all & asked.bytes).count()) + 1e-9);
}

TEST(Demand, AddsUpTheHalvesOfRows) {
  Demand demand;
  demand.read({0, {{1, 4}, {8, 10}}}, 1);
  demand.read({4, {{1, 4}, {8, 10}}}, 1);
  EXPECT_EQ(demand.bytes(), 80);
}

}  // namespace
}  // namespace kb
