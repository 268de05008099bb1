#pragma once

// The Chrome trace that torch.profiler exports for CUDA. A task on the card shares a "correlation"
// with the runtime call that launched it, and that call lies within a ProfilerStep#n on the host.

#include <string_view>

#include "profile/timeline.hpp"

namespace kb {

/// Throws BadProfile.
Timeline parse_kineto_trace(std::string_view text);

}  // namespace kb
