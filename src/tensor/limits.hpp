#pragma once

#include "tensor/dtype.hpp"

namespace kb {

/// The ends of the finite range of a real dtype, exactly.
long double lowest_value(DType dtype);
long double highest_value(DType dtype);

/// The dtype of each half of a complex dtype. Any other is its own.
DType component_of(DType dtype);

/// 2 for a complex dtype, else 1.
inline size_t component_count(DType dtype) { return kind_of(dtype) == Kind::complex ? 2 : 1; }

}  // namespace kb
