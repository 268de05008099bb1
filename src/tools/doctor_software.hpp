#pragma once

#include "process/sandbox.hpp"
#include "tools/doctor.hpp"

namespace kb {

// `kind` is "cpu", "npu" or "cuda".

/// Python, its packages and, for an NPU, CANN. False if no worker could use the device.
bool diagnose_libraries(const Installation& installation, std::string_view kind,
                        const TellDiagnosis& tell);

/// The compilers and the profiler, as a build or a worker finds them. False if nothing can be
/// timed.
bool diagnose_programs(const Installation& installation, std::string_view kind,
                       const Confinement& confinement, const TellDiagnosis& tell);

}  // namespace kb
