#pragma once

// Wrong tensors that resemble right ones. Each has the model's dtype and shape, and is put on the
// stack.

#include <array>

#include "tensor/tensor.hpp"
#include "worker/memory.hpp"

namespace kb {

TensorView filled(const TensorView& model, double value, TensorStack& stack);

/// The values of `source` in memory order, cast, and cut or repeated to fit. It must have some.
TensorView copied_from(const TensorView& model, const TensorView& source, TensorStack& stack);

/// With zeros for the last `count` elements.
TensorView without_tail(const TensorView& model, size_t count, TensorStack& stack);

/// With the middle row rotated by one element. Rows of one element count as one row together.
TensorView with_shifted_row(const TensorView& model, TensorStack& stack);

/// With the significands of the next float format down, and its own range: 10 bits for float32 and
/// float64, 7 for float16, 3 for bfloat16 and 1 for float8. Other dtypes are left alone.
TensorView coarsened(const TensorView& model, TensorStack& stack);

/// The constants with the least mean and the least largest error for a sample of the tensor's
/// values. Errors are relative for floats.
std::array<double, 2> best_constants(const TensorView& tensor);

}  // namespace kb
