#include "accuracy/index_rules.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <mutex>
#include <span>
#include <utility>
#include <vector>

#include "accuracy/extremes.hpp"
#include "base/parallel.hpp"
#include "tensor/convert.hpp"
#include "tensor/limits.hpp"

namespace kb {
namespace {

constexpr size_t index_block = 512;
constexpr size_t elements_per_task = size_t{1} << 16;
// As many bits as stay in a core's cache.
constexpr size_t most_marks = size_t{1} << 21;

/// Read as unsigned, so that a negative index is out of range like a large one.
using Positions = std::array<uint64_t, index_block>;

/// Room for a block of any dtype.
struct alignas(16) BlockBytes : std::array<std::byte, index_block * 16> {};

/// Merges what `find` returns for pieces of [0, count).
template <class Found, class Find>
Found find_on_all_cores(size_t count, size_t grain, const Find& find) {
  std::mutex mutex;
  Found total;
  parallel_for(count, grain, [&](size_t begin, size_t end) {
    const Found found = find(begin, end);
    const std::scoped_lock lock(mutex);
    total.merge(found);
  });
  return total;
}

template <size_t size>
void copy_elements(const std::byte* source, std::span<const uint64_t> elements, std::byte* out) {
#pragma GCC unroll 4
  for (const uint64_t element : elements) {
    std::memcpy(out, source + element * size, size);
    out += size;
  }
}

/// Casts up to a block of chosen elements to the dtype `to`.
void gather(const TensorView& tensor, std::span<const uint64_t> elements, DType to, void* out) {
  BlockBytes picked;
  switch (size_of(tensor.dtype)) {
    case 1: copy_elements<1>(tensor.data, elements, picked.data()); break;
    case 2: copy_elements<2>(tensor.data, elements, picked.data()); break;
    case 4: copy_elements<4>(tensor.data, elements, picked.data()); break;
    case 8: copy_elements<8>(tensor.data, elements, picked.data()); break;
    default: copy_elements<16>(tensor.data, elements, picked.data());
  }
  convert(tensor.dtype, picked.data(), to, static_cast<std::byte*>(out), elements.size());
}

/// Walks the index tensor in order, and knows where each element's slice starts in the source.
class SliceCursor {
 public:
  SliceCursor(const IndexLayout& layout, size_t element) {
    uint64_t stride = 1;
    for (size_t axis = layout.index_shape.size(); axis-- > 0; stride *= layout.source_shape[axis]) {
      const auto extent = static_cast<uint64_t>(layout.index_shape[axis]);
      const bool is_dim = axis == layout.dim;
      if (is_dim) step_ = stride;
      if (extent == 1) continue;
      axes_.push_back({extent, is_dim ? 0 : stride, is_dim ? 1U : 0U});
      move(axes_.back(), element % extent);
      element /= extent;
    }
    // Ends every carry.
    axes_.push_back({UINT64_MAX});
  }

  /// Turns the next indices into elements of the source. `first` is the element of the first.
  void resolve(std::span<uint64_t> indices, size_t first, Offences* past_own_position) {
    while (!indices.empty()) {
      const Axis inner = axes_[0];
      const size_t run = std::min(indices.size(), inner.extent - inner.at);
      for (size_t i = 0; past_own_position != nullptr && i < run; ++i) {
        if (indices[i] > own_position_ + i * inner.along_dim) past_own_position->note(first + i);
      }
      const uint64_t step = step_;
      uint64_t start = start_;
#pragma GCC unroll 4
      for (size_t i = 0; i < run; ++i, start += inner.stride)
        indices[i] = start + indices[i] * step;
      advance(run);
      indices = indices.subspan(run);
      first += run;
    }
  }

 private:
  struct Axis {
    uint64_t extent = 0;
    /// What one step adds to the slice's start, and to the position along the dimension.
    uint64_t stride = 0;
    uint64_t along_dim = 0;
    uint64_t at = 0;
  };

  /// Wraps around to move back.
  void move(Axis& axis, uint64_t steps) {
    axis.at += steps;
    start_ += steps * axis.stride;
    own_position_ += steps * axis.along_dim;
  }

  void advance(uint64_t steps) {
    for (Axis& axis : axes_) {
      move(axis, std::exchange(steps, 1));
      if (axis.at < axis.extent) return;
      move(axis, -axis.extent);
    }
  }

  /// From the innermost outwards.
  std::vector<Axis> axes_;
  uint64_t start_ = 0;
  uint64_t own_position_ = 0;
  uint64_t step_ = 0;
};

/// Compares by value: NaN equals NaN, and the two zeros are equal.
void note_other_values(const IndexComparison& comparison, size_t first,
                       std::span<const uint64_t> elements, Offences& offences) {
  const TensorView& values = *comparison.values;
  const size_t size = size_of(values.dtype);
  BlockBytes gathered;
  gather(comparison.source, elements, values.dtype, gathered.data());
  const std::byte* claimed = values.data + first * size;
  if (std::memcmp(gathered.data(), claimed, elements.size() * size) == 0) return;

  const DType component = component_of(values.dtype);
  const size_t parts = component_count(values.dtype);
  const bool floats = kind_of(component) == Kind::floating;
  std::array<std::array<uint64_t, 2 * index_block>, 2> wide;
  for (size_t side = 0; side < 2; ++side) {
    convert(component, side == 0 ? claimed : gathered.data(),
            floats ? DType::float64 : DType::uint64, reinterpret_cast<std::byte*>(&wide[side]),
            elements.size() * parts);
  }
  const auto equal = [&](size_t i) {
    const auto a = std::bit_cast<double>(wide[0][i]);
    const auto b = std::bit_cast<double>(wide[1][i]);
    return floats ? a == b || (std::isnan(a) && std::isnan(b)) : wide[0][i] == wide[1][i];
  };
  for (size_t i = 0; i < elements.size(); ++i) {
    if (!equal(i * parts) || !equal(i * parts + parts - 1)) offences.note(first + i);
  }
}

PointerOffences bad_pointers_in(const IndexLayout& layout, size_t begin, size_t end) {
  const IndexComparison& comparison = layout.comparison;
  const Reals indices(comparison.indices);
  const size_t extent = layout.source_extent();
  SliceCursor cursor(layout, begin);
  PointerOffences found;
  Positions block;
  for (size_t first = begin; first < end; first += index_block) {
    const size_t length = std::min(index_block, end - first);
    indices.read(first, length, DType::uint64, block.data());
#pragma GCC unroll 4
    for (size_t i = 0; i < length; ++i) {
      if (block[i] >= extent) [[unlikely]]
        found.out_of_range.note(first + i);
    }
    if (!comparison.values && !comparison.prefix) continue;
    cursor.resolve({block.data(), length}, first,
                   comparison.prefix ? &found.past_own_position : nullptr);
    if (comparison.values && found.out_of_range.count == 0) {
      note_other_values(comparison, first, {block.data(), length}, found.other_value);
    }
  }
  return found;
}

/// Finds repeats in up to `width` neighbouring slices at once, so that the indices are read in
/// order. They are all in range, so `Index` may be unsigned.
template <typename Index>
Offences repeats_in(const IndexLayout& layout, size_t width, size_t begin, size_t end) {
  const auto* indices = reinterpret_cast<const Index*>(layout.comparison.indices.data);
  const size_t stride = layout.index_stride();
  const size_t length = layout.index_extent();
  std::vector<uint64_t> marks(layout.source_extent() * width / 64 + 1);
  uint64_t* const seen = marks.data();
  Offences found;
  for (size_t slice = begin, columns = 0; slice < end; slice += columns) {
    columns = std::min({width, end - slice, stride - slice % stride});
    const size_t start = slice / stride * stride * length + slice % stride;
    const auto each_index = [&](const auto& visit) {
      for (size_t row = start; row < start + length * stride; row += stride) {
        if (width == 1) {
          visit(row, indices[row]);
          continue;
        }
        for (size_t i = 0; i < columns; ++i) visit(row + i, indices[row + i] * width + i);
      }
    };
    each_index([&](size_t element, size_t place) {
      const uint64_t word = seen[place / 64];
      seen[place / 64] = word | uint64_t{1} << place % 64;
      if (seen[place / 64] == word) [[unlikely]]
        found.note(element);
    });
    if (marks.size() <= 16 * length * columns) {
      std::ranges::fill(marks, 0);
    } else {
      each_index([&](size_t, size_t place) { seen[place / 64] = 0; });
    }
  }
  return found;
}

/// Searches slices [first, last). If they are long and few, all cores share each of them.
Offences non_extremes_in(const IndexLayout& layout, size_t first, size_t last, bool shared) {
  const size_t extent = layout.source_extent();
  std::array<uint64_t, most_slices_at_once> chosen;
  Reals(layout.comparison.indices).read(first, last - first, DType::uint64, chosen.data());
  const size_t least_positions =
      std::max(16 * elements_per_task / (last - first), extent / core_count() / 4);
  std::mutex mutex;
  std::array<bool, most_slices_at_once> beaten{};
  parallel_for(extent, shared ? least_positions : extent, [&](size_t begin, size_t end) {
    std::array<bool, most_slices_at_once> here{};
    mark_beaten({Reals(layout.comparison.source), extent, layout.index_stride(),
                 layout.comparison.extreme, begin, end},
                first, {chosen.data(), last - first}, here.data());
    const std::scoped_lock lock(mutex);
    for (size_t i = 0; i < here.size(); ++i) beaten[i] |= here[i];
  });
  Offences found;
  if (std::memchr(beaten.data(), 1, beaten.size()) == nullptr) return found;
  for (size_t slice = first; slice < last; ++slice) {
    if (beaten[slice - first]) found.note(slice);
  }
  return found;
}

}  // namespace

size_t IndexLayout::index_stride() const {
  return element_count({index_shape.begin() + static_cast<ptrdiff_t>(dim) + 1, index_shape.end()});
}

PointerOffences find_bad_pointers(const IndexLayout& layout) {
  return find_on_all_cores<PointerOffences>(
      layout.comparison.indices.count(), elements_per_task,
      [&](size_t begin, size_t end) { return bad_pointers_in(layout, begin, end); });
}

size_t pointed_element(const IndexLayout& layout, size_t element) {
  uint64_t index = 0;
  Reals(layout.comparison.indices).read(element, 1, DType::uint64, &index);
  SliceCursor(layout, element).resolve({&index, 1}, element, nullptr);
  return index;
}

Offences find_repeats(const IndexLayout& layout) {
  const size_t width = std::clamp<size_t>(most_marks / layout.source_extent(), 1,
                                          std::min<size_t>(layout.index_stride(), 64));
  const size_t size = size_of(layout.comparison.indices.dtype);
  const auto repeats = size == 8   ? repeats_in<uint64_t>
                       : size == 4 ? repeats_in<uint32_t>
                       : size == 2 ? repeats_in<uint16_t>
                                   : repeats_in<uint8_t>;
  return find_on_all_cores<Offences>(
      layout.comparison.indices.count() / layout.index_extent(),
      (elements_per_task / layout.index_extent() / width + 1) * width,
      [&](size_t begin, size_t end) { return repeats(layout, width, begin, end); });
}

Offences find_non_extremes(const IndexLayout& layout) {
  const size_t slices = layout.comparison.indices.count();
  // Slices that lie side by side stay in one piece.
  const size_t grain =
      std::min(std::max(4 * elements_per_task / layout.source_extent(), layout.index_stride()),
               most_slices_at_once);
  if (slices / grain >= 4 * core_count()) {
    return find_on_all_cores<Offences>(slices, grain, [&](size_t begin, size_t end) {
      return non_extremes_in(layout, begin, end, false);
    });
  }
  Offences found;
  for (size_t first = 0; first < slices; first += most_slices_at_once) {
    found.merge(
        non_extremes_in(layout, first, std::min(first + most_slices_at_once, slices), true));
  }
  return found;
}

}  // namespace kb
