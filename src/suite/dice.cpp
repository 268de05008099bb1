#include "suite/dice.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace kb {
namespace {

constexpr int octave_bits = std::bit_width(uint64_t{Dice::largest_size});
constexpr int64_t octave = int64_t{1} << octave_bits;

/// log2 in fixed point, linear between powers of two.
int64_t rough_log(int64_t value) {
  const int exponent = 63 - std::countl_zero(static_cast<uint64_t>(value));
  return (exponent - 1) * octave + (value << (octave_bits - exponent));
}

int64_t rough_exp(int64_t logarithm) {
  return (octave + logarithm % octave) >> (octave_bits - logarithm / octave);
}

}  // namespace

uint64_t Dice::word() {
  if (used_ % philox_page_words == 0) page_ = philox_page(stream_, used_ / philox_page_words);
  return page_[used_++ % philox_page_words];
}

size_t Dice::below(size_t count) { return word() % count; }

int64_t Dice::between(int64_t low, int64_t high) {
  const uint64_t span = static_cast<uint64_t>(high) - static_cast<uint64_t>(low);
  const uint64_t offset = span == UINT64_MAX ? word() : below(span + 1);
  return static_cast<int64_t>(static_cast<uint64_t>(low) + offset);
}

int64_t Dice::size(int64_t low, int64_t high) {
  const int64_t plain = rough_exp(between(rough_log(low), rough_log(high + 1) - 1));
  const auto power_of_two = static_cast<int64_t>(std::bit_floor(static_cast<uint64_t>(plain)));
  const std::array kinds{plain, power_of_two, plain / 16 * 16, plain | 1};
  const int64_t chosen = kinds[below(kinds.size())];
  return chosen >= low && chosen <= high ? chosen : plain;
}

std::optional<Shape> Dice::shape(size_t rank, int64_t low, int64_t high) {
  Shape extents;
  int64_t product = 1;
  for (auto left = static_cast<int64_t>(rank); left > 1; --left) {
    const int64_t fair_share = rough_log(high / product) / left;
    extents.push_back(size(rough_exp(fair_share / 4), rough_exp(fair_share * 3 / 2)));
    product *= extents.back();
  }
  const int64_t least = (low + product - 1) / product;
  if (least > high / product) return std::nullopt;
  extents.push_back(size(least, high / product));

  Shape shuffled;
  for (const int64_t axis : permutation(rank)) {
    shuffled.push_back(extents[static_cast<size_t>(axis)]);
  }
  return shuffled;
}

std::vector<int64_t> Dice::permutation(size_t count) {
  std::vector<int64_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  for (size_t left = count; left > 1; --left) std::swap(order[left - 1], order[below(left)]);
  return order;
}

std::vector<int64_t> Dice::splits(int64_t total, size_t parts) {
  std::vector<int64_t> ends{total};
  while (ends.size() < parts) ends.push_back(one_in(8) ? ends.back() : between(0, total));
  std::ranges::sort(ends);
  return ends;
}

}  // namespace kb
