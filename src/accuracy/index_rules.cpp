#include "accuracy/index_rules.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <mutex>
#include <span>
#include <vector>

#include "accuracy/elements.hpp"
#include "base/parallel.hpp"
#include "tensor/convert.hpp"
#include "tensor/limits.hpp"

namespace kb {
namespace {

constexpr size_t index_block = 512;
constexpr size_t elements_per_task = size_t{1} << 16;

/// Read as unsigned, so that a negative index is out of range like a large one.
using Positions = std::array<uint64_t, index_block>;

/// Room for a block of any dtype.
struct alignas(16) BlockBytes : std::array<std::byte, index_block * 16> {};

/// Merges what `find` returns for pieces of [0, count), each of about equal cost.
template <class Found, class Find>
Found find_on_all_cores(size_t count, size_t cost_of_each, const Find& find) {
  std::mutex mutex;
  Found total;
  const size_t grain = elements_per_task / std::max<size_t>(cost_of_each, 1) + 1;
  parallel_for(count, grain, [&](size_t begin, size_t end) {
    const Found found = find(begin, end);
    const std::scoped_lock lock(mutex);
    total.merge(found);
  });
  return total;
}

template <size_t size>
void copy_elements(const std::byte* source, std::span<const uint64_t> elements, std::byte* out) {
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
  SliceCursor(const IndexLayout& layout, size_t element)
      : shape_(layout.index_shape),
        index_(index_of(element, shape_)),
        strides_(shape_.size()),
        dim_(layout.dim) {
    int64_t stride = 1;
    for (size_t axis = shape_.size(); axis-- > 0; stride *= layout.source_shape[axis]) {
      if (axis == dim_) step_ = stride;
      strides_[axis] = axis == dim_ ? 0 : stride;
      start_ += index_[axis] * strides_[axis];
    }
  }

  uint64_t own_position() const { return static_cast<uint64_t>(index_[dim_]); }
  uint64_t source_element(uint64_t position) const {
    return static_cast<uint64_t>(start_) + position * static_cast<uint64_t>(step_);
  }

  void advance() {
    for (size_t axis = shape_.size(); axis-- > 0;) {
      start_ += strides_[axis];
      if (++index_[axis] < shape_[axis]) return;
      start_ -= strides_[axis] * shape_[axis];
      index_[axis] = 0;
    }
  }

 private:
  const Shape& shape_;
  Shape index_;
  Shape strides_;
  size_t dim_;
  int64_t start_ = 0;
  int64_t step_ = 0;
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
    for (size_t i = 0; i < length; ++i, cursor.advance()) {
      if (block[i] >= extent) found.out_of_range.note(first + i);
      if (comparison.prefix && block[i] > cursor.own_position()) {
        found.past_own_position.note(first + i);
      }
      block[i] = cursor.source_element(block[i]);
    }
    if (comparison.values && found.out_of_range.count == 0) {
      note_other_values(comparison, first, {block.data(), length}, found.other_value);
    }
  }
  return found;
}

/// Calls `visit(element, index)` for the indices of one slice that are in range.
template <class Visit>
void each_in_slice(const IndexLayout& layout, size_t slice, size_t stride, const Visit& visit) {
  const size_t count = layout.index_extent();
  const size_t extent = layout.source_extent();
  const size_t start = slice / stride * stride * count + slice % stride;
  Positions elements;
  Positions indices;
  for (size_t first = 0; first < count; first += index_block) {
    const size_t length = std::min(index_block, count - first);
    for (size_t i = 0; i < length; ++i) elements[i] = start + (first + i) * stride;
    gather(layout.comparison.indices, {elements.data(), length}, DType::uint64, indices.data());
    for (size_t i = 0; i < length; ++i) {
      if (indices[i] < extent) visit(elements[i], indices[i]);
    }
  }
}

Offences repeats_in(const IndexLayout& layout, size_t begin, size_t end) {
  const size_t stride = layout.index_stride();
  std::vector<uint64_t> seen(layout.source_extent() / 64 + 1);
  Offences found;
  for (size_t slice = begin; slice < end; ++slice) {
    each_in_slice(layout, slice, stride, [&](size_t element, uint64_t index) {
      const uint64_t bit = uint64_t{1} << (index % 64);
      if ((seen[index / 64] & bit) != 0) found.note(element);
      seen[index / 64] |= bit;
    });
    if (seen.size() <= 16 * layout.index_extent()) {
      std::ranges::fill(seen, 0);
    } else {
      each_in_slice(layout, slice, stride, [&](size_t, uint64_t index) { seen[index / 64] = 0; });
    }
  }
  return found;
}

/// Checks up to a block of neighbouring slices at once, so that the source is read in order.
template <typename Key>
class ExtremeSearch {
 public:
  ExtremeSearch(const IndexLayout& layout, DType key_dtype)
      : layout_(layout),
        source_(layout.comparison.source),
        key_dtype_(key_dtype),
        extent_(layout.source_extent()),
        stride_(layout.index_stride()) {}

  Offences non_extremes_in(size_t begin, size_t end) {
    Offences found;
    for (size_t first = begin, width = 0; first < end; first += width) {
      width = std::min({index_block, end - first, stride_ - first % stride_});
      check_slices(first, width, found);
    }
    return found;
  }

 private:
  void check_slices(size_t first, size_t width, Offences& found) {
    const size_t start = first / stride_ * stride_ * extent_ + first % stride_;
    Positions elements;
    Reals(layout_.comparison.indices).read(first, width, DType::uint64, elements.data());
    for (size_t i = 0; i < width; ++i) {
      elements[i] = start + i + std::min<uint64_t>(elements[i], extent_ - 1) * stride_;
    }
    gather(layout_.comparison.source, {elements.data(), width}, key_dtype_, chosen_.data());

    // Whole rows follow each other in memory, so several make one block.
    const size_t rows = width == stride_ ? std::min(index_block / width, extent_) : 1;
    for (size_t i = width; i < rows * width; ++i) chosen_[i] = chosen_[i - width];
    std::fill_n(beaten_.begin(), width, false);
    for (size_t row = 0; row < extent_; row += rows) {
      const size_t length = std::min(rows, extent_ - row) * width;
      source_.read(start + row * stride_, length, key_dtype_, rivals_.data());
      note_beaten(length, width);
    }
    for (size_t i = 0; i < width; ++i) {
      if (beaten_[i]) found.note(first + i);
    }
  }

  void note_beaten(size_t length, size_t width) {
    const bool largest = layout_.comparison.extreme == Extreme::largest;
    const Key* lower = largest ? rivals_.data() : chosen_.data();
    const Key* upper = largest ? chosen_.data() : rivals_.data();
    size_t in_order = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < length; ++i) in_order += lower[i] <= upper[i] ? 1 : 0;
    if (in_order == length) return;
    for (size_t i = 0; i < length; ++i) {
      // A NaN beats every number, and nothing beats a NaN.
      if (!std::isnan(chosen_[i]) && !(lower[i] <= upper[i])) beaten_[i % width] = true;
    }
  }

  const IndexLayout& layout_;
  Reals source_;
  DType key_dtype_;
  size_t extent_;
  size_t stride_;
  std::array<Key, index_block> chosen_{};
  std::array<Key, index_block> rivals_{};
  std::array<bool, index_block> beaten_{};
};

template <typename Key>
Offences non_extremes_as(const IndexLayout& layout, DType key_dtype) {
  // Slices that share cache lines stay in one piece.
  const size_t group = std::min(layout.index_stride(), index_block);
  const size_t slices = layout.comparison.indices.count();
  return find_on_all_cores<Offences>(
      (slices + group - 1) / group, group * layout.source_extent(), [&](size_t begin, size_t end) {
        return ExtremeSearch<Key>(layout, key_dtype)
            .non_extremes_in(begin * group, std::min(end * group, slices));
      });
}

}  // namespace

size_t IndexLayout::index_stride() const {
  return element_count({index_shape.begin() + static_cast<ptrdiff_t>(dim) + 1, index_shape.end()});
}

PointerOffences find_bad_pointers(const IndexLayout& layout) {
  return find_on_all_cores<PointerOffences>(
      layout.comparison.indices.count(), 1,
      [&](size_t begin, size_t end) { return bad_pointers_in(layout, begin, end); });
}

size_t pointed_element(const IndexLayout& layout, size_t element) {
  uint64_t index = 0;
  Reals(layout.comparison.indices).read(element, 1, DType::uint64, &index);
  return SliceCursor(layout, element)
      .source_element(std::min<uint64_t>(index, layout.source_extent() - 1));
}

Offences find_repeats(const IndexLayout& layout) {
  return find_on_all_cores<Offences>(
      layout.comparison.indices.count() / layout.index_extent(), layout.index_extent(),
      [&](size_t begin, size_t end) { return repeats_in(layout, begin, end); });
}

Offences find_non_extremes(const IndexLayout& layout) {
  const DType dtype = layout.comparison.source.dtype;
  if (kind_of(dtype) == Kind::floating) return non_extremes_as<double>(layout, DType::float64);
  if (dtype == DType::uint64) return non_extremes_as<uint64_t>(layout, DType::uint64);
  return non_extremes_as<int64_t>(layout, DType::int64);
}

}  // namespace kb
