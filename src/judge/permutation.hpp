#pragma once

#include "cache/digest.hpp"
#include "tensor/permutation.hpp"

namespace kb {

inline void permute(const TensorView& source, const Digest& key, std::byte* destination) {
  permute(source, Stream{key.word(0), key.word(1)}, destination);
}

}  // namespace kb
