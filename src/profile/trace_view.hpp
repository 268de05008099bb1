#pragma once

// torch_npu's trace_view.json: an array of Chrome trace events, of which these matter.
//
//   "X" in the process "Ascend Hardware"   a task, on the card's clock, with args["Task Type"]
//   "s" and "f" of category HostToDevice   when the host launched the task that begins at "f"
//   "X" named ProfilerStep#n               a step, on the host's clock
//   "X" named AscendCL@aclrtMemcpy         a blocking copy, which is no task
//
// "ts" and "dur" are in microseconds, as strings or numbers.

#include <string_view>

#include "profile/timeline.hpp"

namespace kb {

struct TracedTask {
  DeviceTask task;
  bool is_on_ai_cpu = false;
};

struct TraceView {
  /// Kernels, copies and transfers, each with its step, by start time.
  std::vector<TracedTask> tasks;
  /// When each step began on the host.
  std::vector<int64_t> step_starts_ns;

  /// For a task whose launch is not known. The host's clock may drift from the card's, so the
  /// answer is kept between the steps of the tasks before and after it.
  int64_t step_at(int64_t start_ns) const;
};

/// Throws BadProfile.
TraceView parse_trace_view(std::string_view text);

}  // namespace kb
