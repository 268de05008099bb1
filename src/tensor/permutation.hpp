#pragma once

#include "tensor/generate.hpp"

namespace kb {

/// Writes the elements of `source` to `destination` in an order that depends on `stream` alone.
///
/// Gathering gigabytes at random would wait for memory at every element. So the tensor is rotated,
/// cut into blocks that fit a core's cache, and shuffled both by block and within each.
void permute(const TensorView& source, Stream stream, std::byte* destination);

}  // namespace kb
