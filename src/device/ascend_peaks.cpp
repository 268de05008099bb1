#include "device/ascend_peaks.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "base/error.hpp"
#include "base/text.hpp"

namespace kb {
namespace {

// A cube core multiplies two 16 x 16 matrices of 16-bit floats in a cycle.
constexpr double cube_operations_per_cycle = 2 * 16 * 16 * 16;

struct AscendPart {
  std::string_view name;
  int cube_cores;
  double megahertz;
  double vector_float32_tflops;
  double terabytes_per_second;
  /// The 950's cube takes 8-bit floats, and is twice as quick with float32.
  bool is_950 = false;
};

// Cores and clocks are from the CANN runtime's platform files, the rest from Ascend's msmodeling.
constexpr auto ascend_table = std::to_array<AscendPart>({
    {"910b2", 24, 1800, 11, 1.6},
    {"910b3", 20, 1800, 9, 1.6},
    {"910b4", 20, 1500, 8, 0.8},
    {"910_9362", 20, 1500, 8, 1.6},
    {"910_9382", 24, 1800, 11, 1.6},
    {"950pr_957b", 28, 1650, 24, 1.4, true},
    // Upstream's name for every 950PR. The 957b is the only one with published figures.
    {"950pr", 28, 1650, 24, 1.4, true},
});

}  // namespace

std::vector<std::string> ascend_parts() {
  std::vector<std::string> names;
  names.reserve(ascend_table.size());
  for (const AscendPart& part : ascend_table) names.emplace_back(part.name);
  return names;
}

Peaks ascend_peaks(std::string_view part) {
  const auto* found = std::ranges::find(ascend_table, part, &AscendPart::name);
  if (found == ascend_table.end()) {
    throw InputError("no peaks are known for the hardware '{}'; they are for {}", part,
                     join(ascend_parts()));
  }
  const double cube = found->cube_cores * cube_operations_per_cycle * found->megahertz * 1e6;
  // The L2 cache is left out, as it is flushed before each timed call.
  Peaks peaks{
      .memory = {{std::numeric_limits<double>::infinity(), found->terabytes_per_second * 1e12}},
      .matrix_rates = {{DType::float16, cube},
                       {DType::bfloat16, cube},
                       {DType::int8, 2 * cube},
                       {DType::float32, cube / (found->is_950 ? 2 : 4)}},
      .vector_rate = found->vector_float32_tflops * 1e12};
  for (const DType dtype : {DType::float8_e4m3fn, DType::float8_e5m2}) {
    peaks.matrix_rates[dtype] = found->is_950 ? 2 * cube : cube;
  }
  return peaks;
}

}  // namespace kb
