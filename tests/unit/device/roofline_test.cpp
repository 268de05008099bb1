#include "device/roofline.hpp"

#include <gtest/gtest.h>

#include <limits>

namespace kb {
namespace {

// Rates are per second, so 1e6 is one a microsecond.
Peaks round_peaks() {
  return {.memory = {{100, 100e6}, {900, 10e6}, {std::numeric_limits<double>::infinity(), 1e6}},
          .matrix_rates = {{DType::float32, 1e6}, {DType::float16, 4e6}},
          .vector_rate = 2e6};
}

double roofline_us(const Work& work, const Peaks& peaks) {
  return roofline(work, peaks).microseconds;
}

double bound_for_bytes(double bytes) { return roofline_us({.bytes = bytes}, round_peaks()); }

TEST(Roofline, TakesTheSlowestResource) {
  Work work{.matrix_operations = {{DType::float32, 3}, {DType::float16, 8}}, .bytes = 100};
  EXPECT_DOUBLE_EQ(roofline_us(work, round_peaks()), 5);
  EXPECT_EQ(roofline(work, round_peaks()).resource, "matrix");
  work.vector_operations = 14;
  EXPECT_DOUBLE_EQ(roofline_us(work, round_peaks()), 7);
  EXPECT_EQ(roofline(work, round_peaks()).resource, "vector");
  work.bytes = 600;
  EXPECT_DOUBLE_EQ(roofline_us(work, round_peaks()), 50);
  EXPECT_EQ(roofline(work, round_peaks()).resource, "memory");
}

TEST(Roofline, GivesAnUnlistedDtypeTheHighestRate) {
  EXPECT_DOUBLE_EQ(roofline_us({.matrix_operations = {{DType::int8, 8}}}, round_peaks()), 2);
}

TEST(Roofline, LetsCachesServeWhatFits) {
  EXPECT_DOUBLE_EQ(bound_for_bytes(50), 0.5);
  EXPECT_DOUBLE_EQ(bound_for_bytes(1000), 90);
  EXPECT_DOUBLE_EQ(bound_for_bytes(5000), 4000);
}

TEST(Roofline, NeverJumpsOrFalls) {
  for (int bytes = 0; bytes < 2000; ++bytes) {
    const double step = bound_for_bytes(bytes + 1) - bound_for_bytes(bytes);
    ASSERT_GT(step, 0) << bytes;
    ASSERT_LT(step, 1.001) << bytes;
  }
}

TEST(Roofline, RefusesWorkWithoutARate) {
  EXPECT_THROW(roofline_us({.vector_operations = 1}, {}), std::invalid_argument);
}

TEST(Roofline, PeaksSurviveStrictJson) {
  const auto peaks = Json::parse(to_text(round_peaks())).get<Peaks>();
  ASSERT_EQ(peaks.memory.size(), 3);
  EXPECT_EQ(peaks.memory[1].capacity_bytes, 900);
  EXPECT_EQ(peaks.memory[1].bytes_per_second, 10e6);
  EXPECT_EQ(peaks.memory[2].capacity_bytes, std::numeric_limits<double>::infinity());
  EXPECT_EQ(peaks.matrix_rates, round_peaks().matrix_rates);
  EXPECT_EQ(peaks.vector_rate, 2e6);
}

}  // namespace
}  // namespace kb
