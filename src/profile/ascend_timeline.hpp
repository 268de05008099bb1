#pragma once

// A profile of torch_npu's as a Timeline.
//
// Steps and copies come from the trace. The table's own "Step Id" is not used: torch_npu derives it
// from the first and the last task that went through its task queue in each step, so it is empty
// for a direct launch outside those, and the column is absent if no launch was traced.

#include "base/json.hpp"
#include "profile/built_in_operators.hpp"
#include "profile/timeline.hpp"

namespace kb {

/// `strategy` says where kernels come from: "kernel_details", "trace_view" or "msprof_summary".
/// Throws BadProfile.
Timeline read_ascend_timeline(const fs::path& directory, std::string_view strategy,
                              const BuiltInOperators& built_ins);

/// aicore_e2e, aicpukernel_gap and aicore_e2e_jitter, of calls read with the strategy "trace_view".
Json trace_view_figures(const std::vector<Timeline>& calls);

}  // namespace kb
