#include "tensor/permutation.hpp"

#include <algorithm>
#include <cstring>
#include <vector>

#include "base/parallel.hpp"
#include "tensor/simd.hpp"

namespace kb {
namespace {

// A power of two, so that XOR permutes the places in a block.
constexpr size_t permutation_block = 4096;
constexpr size_t permutation_blocks_per_piece = 64;

/// A fixed number of random choices.
class Choices {
 public:
  Choices(Stream stream, size_t count) : words_(count) {
    generate({DType::uint64, {std::ssize(words_)}, Interval{0, UINT64_MAX}}, Distribution::uniform,
             stream, DType::uint64, reinterpret_cast<std::byte*>(words_.data()));
  }

  size_t below(size_t bound) {
    return static_cast<size_t>(static_cast<unsigned __int128>(words_[used_++]) * bound >> 64);
  }

  /// Takes `count` choices.
  template <typename Place>
  std::vector<Place> shuffled(size_t count) {
    std::vector<Place> places(count);
    for (size_t i = 0; i < count; ++i) {
      Place& other = places[below(i + 1)];
      places[i] = other;
      other = static_cast<Place>(i);
    }
    return places;
  }

 private:
  std::vector<uint64_t> words_;
  size_t used_ = 0;
};

/// Fetches the block at `next` meanwhile, since no hardware would foresee these reads.
template <size_t Width>
void shuffle_block(const std::byte* source, const uint16_t* places, size_t mask,
                   const std::byte* next, std::byte* destination) {
  constexpr size_t per_line = cache_line / Width;
  for (size_t line = 0; line < permutation_block; line += per_line) {
    __builtin_prefetch(next + line * Width);
#pragma GCC unroll 16
    for (size_t i = 0; i < per_line; ++i) {
      std::memcpy(destination + (line + i) * Width, source + (places[line + i] ^ mask) * Width,
                  Width);
    }
  }
}

template <size_t Width>
void permute_elements(const std::byte* source, size_t count, Stream stream,
                      std::byte* destination) {
  const size_t whole = count / permutation_block;
  const size_t rest = count % permutation_block;
  Choices choices(stream, 1 + rest + (whole > 0 ? 2 * whole + permutation_block : 0));
  const size_t rotation = choices.below(count);
  const auto wrapped = [&](size_t position) {
    return position < count ? position : position - count;
  };
  const auto start_of = [&](size_t block) { return wrapped(block * permutation_block + rotation); };
  const auto shuffle_round_the_end = [&](size_t start, const std::vector<uint16_t>& places,
                                         std::byte* to) {
    for (size_t i = 0; i < places.size(); ++i) {
      std::memcpy(to + i * Width, source + wrapped(start + places[i]) * Width, Width);
    }
  };
  shuffle_round_the_end(start_of(whole), choices.shuffled<uint16_t>(rest),
                        destination + (count - rest) * Width);
  if (whole == 0) return;

  const auto blocks = choices.shuffled<size_t>(whole);
  const auto places = choices.shuffled<uint16_t>(permutation_block);
  std::vector<size_t> masks(whole);
  for (size_t& mask : masks) mask = choices.below(permutation_block);
  parallel_for(whole, permutation_blocks_per_piece, [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; ++i) {
      const size_t start = start_of(blocks[i]);
      std::byte* to = destination + i * permutation_block * Width;
      if (start + permutation_block > count) {
        shuffle_round_the_end(start, places, to);
        continue;
      }
      const size_t next = std::min(start_of(blocks[(i + 1) % whole]), count - permutation_block);
      shuffle_block<Width>(source + start * Width, places.data(), masks[i], source + next * Width,
                           to);
    }
  });
}

}  // namespace

void permute(const TensorView& source, Stream stream, std::byte* destination) {
  const size_t count = source.count();
  if (count == 0) return;
  switch (size_of(source.dtype)) {
    case 1: return permute_elements<1>(source.data, count, stream, destination);
    case 2: return permute_elements<2>(source.data, count, stream, destination);
    case 4: return permute_elements<4>(source.data, count, stream, destination);
    case 8: return permute_elements<8>(source.data, count, stream, destination);
    default: return permute_elements<16>(source.data, count, stream, destination);
  }
}

}  // namespace kb
