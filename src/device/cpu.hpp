#pragma once

#include <cstddef>
#include <string>

#include "device/roofline.hpp"

namespace kb {

/// For people, as in "AMD EPYC 9755, 2 cores".
std::string cpu_description();

/// The stem of this CPU's metadata file. It tells models and numbers of usable cores apart.
std::string cpu_hardware_id();

/// Measures the peaks, which takes about a second on an otherwise idle machine. `matmul_rates` is
/// what kernel_eval.worker.tracing.matmul_rates() gave; it covers units that portable SIMD code
/// cannot reach.
Peaks measure_cpu_peaks(const Json& matmul_rates);

/// Bytes that can still be allocated without swapping, within any cgroup limit.
size_t available_memory();

}  // namespace kb
