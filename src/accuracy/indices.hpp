#pragma once

#include <optional>

#include "accuracy/result.hpp"
#include "tensor/tensor.hpp"

namespace kb {

enum class Extreme { largest, smallest };

/// An output that holds positions along one dimension of an input. Any tie-break is right.
struct IndexComparison {
  TensorView indices;
  /// The input that is indexed, as it was before the call.
  TensorView source;
  /// May be negative; must lie within the rank of `source` (a rank-0 source counts as rank 1).
  int64_t dim = 0;
  /// The candidate's output that `source`, gathered at the indices, must equal. Without it, each
  /// index must point to the `extreme` of its slice.
  std::optional<TensorView> values;
  Extreme extreme = Extreme::largest;
  bool keepdim = false;
  bool distinct = false;
  bool prefix = false;
};

/// Safe on any shape, dtype and content of `indices` and `values`.
OutputResult check_indices(const IndexComparison& comparison);

}  // namespace kb
