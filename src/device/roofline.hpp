#pragma once

// The least time that any kernel can take for a case on a given hardware.

#include <map>
#include <vector>

#include "base/json.hpp"
#include "tensor/dtype.hpp"

namespace kb {

/// Raised whenever counting or measuring changes, since cached anchors depend on it.
inline constexpr int roofline_version = 2;

/// What any kernel for a case must do.
struct Work {
  /// Multiplications and additions of contractions, by the dtype of their operands.
  std::map<DType, double> matrix_operations;
  double vector_operations = 0;
  /// Input bytes that must be read, and output bytes that must be written.
  double bytes = 0;
};

/// `trace` is what kernel_eval.worker.tracing.trace() gave for the native golden.
Work count_work(const Json& trace);

struct MemoryLevel {
  /// Over all cores; infinite for main memory.
  double capacity_bytes = 0;
  double bytes_per_second = 0;
};

/// Rates per second, with all cores at work.
struct Peaks {
  /// From the smallest to the largest.
  std::vector<MemoryLevel> memory;
  /// A dtype that is not listed takes the highest rate listed.
  std::map<DType, double> matrix_rates;
  double vector_rate = 0;
};

void to_json(Json& json, const Peaks& peaks);
void from_json(const Json& json, Peaks& peaks);

struct Bound {
  double microseconds = 0;
  /// What takes longest: "matrix", "vector" or "memory".
  std::string_view resource;
};

Bound roofline(const Work& work, const Peaks& peaks);

}  // namespace kb
