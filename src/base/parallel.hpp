#pragma once

#include <cstddef>
#include <functional>

namespace kb {

/// The cores that this process may run on.
size_t core_count();

/// Calls `body(begin, end)` on all cores for consecutive pieces of [0, count), each `grain` long
/// except the last. The pieces do not depend on the number of cores. Rethrows the first exception.
///
/// Idle threads sleep at once. The usual pools spin for a while after a loop, which would take a
/// core from the kernel that is timed next.
void parallel_for(size_t count, size_t grain, const std::function<void(size_t, size_t)>& body);

}  // namespace kb
