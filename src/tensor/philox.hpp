#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "tensor/generate.hpp"

namespace kb {

/// Random bits come in pages of this many Philox4x32-10 blocks. Block `j` of page `p` has the
/// counter (32p + j, stream id) and the stream's key, low words first. Its outputs x0..x3 are
/// stored as `x0 << 32 | x1` at position j and `x2 << 32 | x3` at 32 + j, which suits every vector
/// width.
inline constexpr size_t philox_page_blocks = 32;
inline constexpr size_t philox_page_words = 2 * philox_page_blocks;
inline constexpr uint64_t philox_last_page = UINT64_MAX / philox_page_blocks;

using PhiloxPage = std::array<uint64_t, philox_page_words>;

PhiloxPage philox_page(Stream stream, uint64_t page);

}  // namespace kb
