#include "judge/permutation.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <random>

#include "base/parallel.hpp"

namespace kb {
namespace {

// A power of two, so that XOR permutes the places in a block.
constexpr size_t permutation_block = 4096;
constexpr size_t permutation_blocks_per_piece = 32;

std::vector<size_t> shuffled_places(size_t count, std::mt19937_64& random) {
  std::vector<size_t> places(count);
  std::iota(places.begin(), places.end(), 0);
  std::ranges::shuffle(places, random);
  return places;
}

template <size_t Width>
void permute_elements(const std::byte* source, size_t count, std::mt19937_64& random,
                      std::byte* destination) {
  const size_t rotation = random() % count;
  const size_t whole_blocks = count / permutation_block;
  const auto gather = [&](size_t to, size_t from, const std::vector<size_t>& places, size_t mask) {
    const size_t start = from * permutation_block + rotation;
    std::byte* next = destination + to * permutation_block * Width;
    for (const size_t place : places) {
      const size_t position = start + (place ^ mask);
      std::memcpy(next, source + (position < count ? position : position - count) * Width, Width);
      next += Width;
    }
  };
  gather(whole_blocks, whole_blocks, shuffled_places(count % permutation_block, random), 0);
  if (whole_blocks == 0) return;

  const std::vector<size_t> blocks = shuffled_places(whole_blocks, random);
  const std::vector<size_t> places = shuffled_places(permutation_block, random);
  std::vector<size_t> masks(whole_blocks);
  std::ranges::generate(masks, [&] { return random() % permutation_block; });
  parallel_for(whole_blocks, permutation_blocks_per_piece, [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; ++i) gather(i, blocks[i], places, masks[i]);
  });
}

}  // namespace

void permute(const TensorView& source, const Digest& key, std::byte* destination) {
  const size_t count = source.count();
  if (count == 0) return;
  std::seed_seq seeds{key.word(0), key.word(0) >> 32, key.word(1), key.word(1) >> 32};
  std::mt19937_64 random(seeds);
  switch (size_of(source.dtype)) {
    case 1: return permute_elements<1>(source.data, count, random, destination);
    case 2: return permute_elements<2>(source.data, count, random, destination);
    case 4: return permute_elements<4>(source.data, count, random, destination);
    case 8: return permute_elements<8>(source.data, count, random, destination);
    default: return permute_elements<16>(source.data, count, random, destination);
  }
}

}  // namespace kb
