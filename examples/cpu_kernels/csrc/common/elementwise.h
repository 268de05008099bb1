#pragma once

#include "common/kernel.h"
#include "common/memory.h"
#include "common/simd.h"

namespace cann_bench {

// y = function(x) on all threads, where function maps Floats to Floats.
template <typename Function>
void map_elements(const Buffers& buffers, Function function) {
  dispatch(buffers, [&](const auto* x, auto* y) {
    parallel_for(buffers.size, 1, [&](int64_t begin, int64_t end) {
      // Captured by value, or every store would force them to be read again.
      for_each_vector(end - begin,
                      [from = x + begin, to = y + begin, function](int64_t i, int lanes) {
                        store(to + i, function(load(from + i, lanes)), lanes);
                      });
    });
  });
}

}  // namespace cann_bench
