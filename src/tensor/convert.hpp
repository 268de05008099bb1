#pragma once

#include <cstddef>

#include "tensor/dtype.hpp"

namespace kb {

/// Casts `count` elements on the calling thread, bit for bit as PyTorch does: floats round to
/// nearest even, and float64 reaches narrower floats through float32. Floats become integers by
/// truncation; those that do not fit, which PyTorch leaves undefined, wrap as if through int64.
/// Complex values convert to complex values only; else std::invalid_argument.
void convert(DType from, const std::byte* source, DType to, std::byte* destination, size_t count);

}  // namespace kb
