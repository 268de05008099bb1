#include "accuracy/extremes.hpp"

#include <atomic>
#include <limits>

#include "base/parallel.hpp"
#include "tensor/convert.hpp"
#include "tensor/limits.hpp"
#include "tensor/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "accuracy/extremes_simd.cpp"
#include <hwy/foreach_target.h>

#include "accuracy/tally_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace kb::HWY_NAMESPACE {
namespace {

// Nothing here is widened: values are compared as signed integers `T` of their own size.

template <typename T>
T bits_of(double value, DType dtype) {
  T bits = 0;
  convert(DType::float64, as<std::byte>(&value), dtype, as<std::byte>(&bits), 1);
  return bits;
}

template <typename T>
double largest_finite_as(const Reals& floats, size_t begin, size_t end) {
  const hn::ScalableTag<T> tag;
  const T* data = as<T>(floats.data);
  const auto highest =
      Set(tag, bits_of<T>(static_cast<double>(highest_value(floats.dtype)), floats.dtype));
  auto largest = Zero(tag);
  for (size_t i = begin; i < end; i += Lanes(tag)) {
    const auto magnitude =
        And(load_before(data + i, data + end), Set(tag, std::numeric_limits<T>::max()));
    largest = Max(largest, IfThenZeroElse(Gt(magnitude, highest), magnitude));
  }
  const T bits = largest_lane<T>(largest);
  double value = 0;
  convert(floats.dtype, as<std::byte>(&bits), DType::float64, as<std::byte>(&value), 1);
  return value;
}

double largest_finite_in(const Reals& floats, size_t begin, size_t end) {
  return with_integer_of(size_of(floats.dtype),
                         [&]<typename T>(T) { return largest_finite_as<T>(floats, begin, end); });
}

/// Gives each value a key, which is higher exactly if the value beats another.
template <typename T>
class Ranking {
 public:
  using V = hn::Vec<hn::ScalableTag<T>>;
  static constexpr hn::ScalableTag<T> tag{};
  static constexpr T lowest = std::numeric_limits<T>::min();
  static constexpr T highest = std::numeric_limits<T>::max();

  Ranking(DType dtype, Extreme extreme)
      : flip_(Set(tag, static_cast<T>((lowest_value(dtype) < 0 ? 0 : lowest) ^
                                      (extreme == Extreme::largest ? 0 : -1)))),
        last_number_(Set(tag, kind_of(dtype) == Kind::floating ? last_number_of(dtype) : 0)),
        kind_(kind_of(dtype)) {}

  HWY_INLINE V operator()(V bits) const {
    if (kind_ == Kind::floating) {
      const V magnitude = And(bits, Set(tag, highest));
      const V number = IfThenElse(Lt(bits, Zero(tag)), Neg(magnitude), magnitude);
      return IfThenElse(Gt(magnitude, last_number_), Set(tag, highest), Xor(number, flip_));
    }
    if (sizeof(T) == 1 && kind_ == Kind::boolean)
      bits = IfThenZeroElse(Eq(bits, Zero(tag)), Set(tag, 1));
    return Xor(bits, flip_);
  }

 private:
  /// The bits of the magnitude above which all are NaN.
  static T last_number_of(DType dtype) {
    const bool has_infinity = dtype != DType::float8_e4m3fn;
    return bits_of<T>(has_infinity ? HUGE_VAL : static_cast<double>(highest_value(dtype)), dtype);
  }

  V flip_, last_number_;
  Kind kind_;
};

/// For slices that are contiguous.
template <typename T>
void search_rows(const ExtremeSearch search, size_t first, std::span<const uint64_t> chosen,
                 bool* beaten) {
  const hn::ScalableTag<T> tag;
  const Ranking<T> key_of(search.source.dtype, search.extreme);
  const T* const limit = as<T>(search.source.data) + search.source.count;
  const size_t last = search.end - 1 - (search.end - search.begin - 1) % Lanes(tag);
  const auto in_slice = FirstN(tag, search.end - last);
  const auto nothing = Set(tag, Ranking<T>::lowest);
  const T* row = as<T>(search.source.data) + first * search.extent;
  for (size_t slice = 0; slice < chosen.size(); ++slice, row += search.extent) {
    auto best = nothing;
    for (size_t i = search.begin; i < last; i += Lanes(tag)) {
      prefetch_ahead(row + i);
      best = Max(best, key_of(LoadU(tag, row + i)));
    }
    prefetch_ahead(row + last);
    best = Max(best, IfThenElse(in_slice, key_of(load_before(row + last, limit)), nothing));
    if (!AllFalse(tag, Gt(best, key_of(Set(tag, row[chosen[slice]]))))) beaten[slice] = true;
  }
}

/// For slices that lie side by side, which are searched together so that memory is read in order.
template <typename T>
class ColumnSearch {
 public:
  explicit ColumnSearch(const ExtremeSearch& search)
      : key_of_(search.source.dtype, search.extreme), search_(search) {}

  void run(size_t first, std::span<const uint64_t> chosen, bool* beaten) {
    const size_t stride = search_.stride;
    const T* slab = as<T>(search_.source.data) + first / stride * stride * search_.extent;
    for (size_t column = first % stride; !chosen.empty();
         column = 0, slab += stride * search_.extent) {
      const size_t width = std::min(chosen.size(), stride - column);
      search_columns(slab + column, chosen.first(width), beaten);
      chosen = chosen.subspan(width);
      beaten += width;
    }
  }

 private:
  static constexpr hn::ScalableTag<T> tag{};
  static constexpr size_t room = most_slices_at_once + HWY_MAX_BYTES;

  void search_columns(const T* top, std::span<const uint64_t> chosen, bool* beaten) {
    const size_t width = chosen.size();
    const size_t stride = search_.stride;
    // Whole rows follow each other, so narrow ones are taken several at a time.
    const size_t most_rows = std::min((search_.end - search_.begin) / 16, 256 / width);
    const size_t rows = width == stride ? std::max<size_t>(most_rows, 1) : 1;
    const size_t length = rows * width;
    for (size_t i = 0; i < length; i += Lanes(tag))
      Store(Set(tag, Ranking<T>::lowest), tag, best_ + i);
    for (size_t row = search_.begin; row < search_.end; row += rows) {
      raise_best(top + std::min(row, search_.end - rows) * stride, length);
    }
    for (size_t i = length; i-- > width;) best_[i - width] = std::max(best_[i - width], best_[i]);

    for (size_t i = 0; i < width; ++i) values_[i] = top[chosen[i] * stride + i];
    for (size_t i = 0; i < width; i += Lanes(tag)) {
      const auto key = key_of_(load_before(values_ + i, values_ + room));
      if (AllFalse(tag, And(FirstN(tag, std::min(width - i, Lanes(tag))),
                            Gt(Load(tag, best_ + i), key))))
        continue;
      Store(key, tag, values_ + i);
      for (size_t j = i; j < std::min(width, i + Lanes(tag)); ++j)
        beaten[j] |= best_[j] > values_[j];
    }
  }

  /// Spoils the rest of the last vector.
  HWY_INLINE void raise_best(const T* values, size_t count) {
    const T* const limit = as<T>(search_.source.data) + search_.source.count;
    const Ranking<T> key_of = key_of_;
    const size_t ahead = count < search_.stride ? search_.stride : 2048 / sizeof(T);
    for (size_t i = 0; i < count; i += Lanes(tag)) {
      __builtin_prefetch(values + i + ahead);
      Store(Max(Load(tag, best_ + i), key_of(load_before(values + i, limit))), tag, best_ + i);
    }
  }

  alignas(cache_line) T best_[room];
  alignas(cache_line) T values_[room] = {};
  const Ranking<T> key_of_;
  const ExtremeSearch search_;
};

void search_slices(const ExtremeSearch& search, size_t first, std::span<const uint64_t> chosen,
                   bool* beaten) {
  with_integer_of(size_of(search.source.dtype), [&]<typename T>(T) HWY_ATTR {
    if (search.stride == 1) return search_rows<T>(search, first, chosen, beaten);
    ColumnSearch<T>(search).run(first, chosen, beaten);
  });
}

}  // namespace
}  // namespace kb::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kb {

HWY_EXPORT(largest_finite_in);
HWY_EXPORT(search_slices);

double largest_finite(const Reals& floats, double enough) {
  std::atomic<double> largest = 0;
  parallel_for(floats.count, size_t{1} << 18, [&](size_t begin, size_t end) {
    double seen = largest;
    if (seen >= enough) return;
    const double found = HWY_DYNAMIC_DISPATCH(largest_finite_in)(floats, begin, end);
    while (found > seen && !largest.compare_exchange_weak(seen, found)) {
    }
  });
  return std::min<double>(largest, enough);
}

void mark_beaten(const ExtremeSearch& search, size_t first, std::span<const uint64_t> chosen,
                 bool* beaten) {
  HWY_DYNAMIC_DISPATCH(search_slices)(search, first, chosen, beaten);
}

}  // namespace kb
#endif
