// Three passes: the maximum, the exponentials and their sum, and the division. The exponentials
// wait in a float32 scratch buffer, so each is computed once and rounded once.
//
// NaN needs no branch: NaN, Inf - Inf and -Inf + Inf all reach the sum, and so the whole slice.
#include "ops/softmax/softmax.h"

#include <algorithm>
#include <vector>

#include "common/memory.h"
#include "common/simd.h"

namespace cann_bench {
namespace {

// A strip's scratch should fit the L2 cache, while its rows stay whole cache lines.
constexpr int64_t strip_elements = 64 * 1024;
constexpr int64_t fewest_strip_vectors = 64 / lane_count;
constexpr int64_t most_strip_vectors = 512 / lane_count;

int64_t divide_up(int64_t a, int64_t b) { return (a + b - 1) / b; }

// One contiguous slice, which the lanes share.
template <typename T>
void normalise_row(const T* x, T* y, int64_t extent, Floats* scratch) {
  const auto mask = [](Floats v, int lanes, float fill) {
    return lanes == lane_count ? v : lane_numbers() < lanes ? v : splat(fill);
  };
  Floats peak = splat(-infinity);
  for_each_vector(extent, [&](int64_t i, int lanes) {
    peak = max(mask(load(x + i, lanes), lanes, -infinity), peak);
  });
  peak = reduce_max(peak);

  Floats sum{};
  for_each_vector(extent, [&](int64_t i, int lanes) {
    const Floats term = mask(exponential(load(x + i, lanes) - peak), lanes, 0);
    scratch[i / lane_count] = term;
    sum += term;
  });

  const Floats scale = 1.0f / reduce_sum(sum);
  for_each_vector(
      extent, [&](int64_t i, int lanes) { store(y + i, scratch[i / lane_count] * scale, lanes); });
}

// `width` neighbouring slices whose elements lie `stride` apart, a slice to each lane.
template <typename T>
void normalise_strip(const T* x, T* y, int64_t extent, int64_t stride, int64_t width,
                     Floats* scratch) {
  const int64_t vectors = divide_up(width, lane_count);
  Floats peak[most_strip_vectors];
  Floats sum[most_strip_vectors];
  std::fill_n(peak, vectors, splat(-infinity));
  std::fill_n(sum, vectors, Floats{});

  for (int64_t row = 0; row < extent; ++row) {
    for_each_vector(width, [&](int64_t i, int lanes) {
      const Floats v = load(x + row * stride + i, lanes);
      scratch[row * vectors + i / lane_count] = v;
      peak[i / lane_count] = max(v, peak[i / lane_count]);
    });
  }
  for (int64_t row = 0; row < extent; ++row) {
    for (int64_t column = 0; column < vectors; ++column) {
      Floats& term = scratch[row * vectors + column];
      term = exponential(term - peak[column]);
      sum[column] += term;
    }
  }
  Floats scale[most_strip_vectors];
  for (int64_t column = 0; column < vectors; ++column) scale[column] = 1.0f / sum[column];
  for (int64_t row = 0; row < extent; ++row) {
    for_each_vector(width, [&](int64_t i, int lanes) {
      store(y + row * stride + i, scratch[row * vectors + i / lane_count] * scale[i / lane_count],
            lanes);
    });
  }
}

template <typename T>
void normalise_last_axis(const T* x, T* y, int64_t rows, int64_t extent) {
  parallel_for(rows, extent, [&](int64_t begin, int64_t end) {
    std::vector<Floats> scratch(divide_up(extent, lane_count));
    for (int64_t row = begin; row < end; ++row) {
      normalise_row(x + row * extent, y + row * extent, extent, scratch.data());
    }
  });
}

template <typename T>
void normalise_middle_axis(const T* x, T* y, int64_t outer, int64_t extent, int64_t inner) {
  const int64_t vectors =
      std::clamp(strip_elements / lane_count / extent, fewest_strip_vectors, most_strip_vectors);
  const int64_t width = std::min(vectors * lane_count, inner);
  const int64_t strips = divide_up(inner, width);
  parallel_for(outer * strips, extent * width, [&](int64_t begin, int64_t end) {
    std::vector<Floats> scratch(extent * divide_up(width, lane_count));
    for (int64_t strip = begin; strip < end; ++strip) {
      const int64_t column = strip % strips * width;
      const int64_t start = strip / strips * extent * inner + column;
      normalise_strip(x + start, y + start, extent, inner, std::min(width, inner - column),
                      scratch.data());
    }
  });
}

}  // namespace

void softmax_kernel(const Buffers& buffers, int64_t extent, int64_t inner) {
  const int64_t outer = buffers.size / (extent * inner);
  dispatch(buffers, [&](const auto* x, auto* y) {
    if (inner == 1) {
      normalise_last_axis(x, y, outer, extent);
    } else {
      normalise_middle_axis(x, y, outer, extent, inner);
    }
  });
}

}  // namespace cann_bench
