#include "tensor/draw.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <utility>

#include "tensor/convert.hpp"
#include "tensor/philox.hpp"
#include "tensor/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tensor/draw_simd.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>

#include "tensor/gaussian-inl.hpp"
#include "tensor/philox-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace kb::HWY_NAMESPACE {
namespace {

// A 32-bit word favours some integers of such a span by at most 2^-12.
constexpr uint64_t widest_span_for_one_word = 1 << 20;

/// Copies chunks to memory. Stores that bypass the caches are slow to drain, so they are issued a
/// few at a time between the steps of other work.
class ChunkWriter {
 public:
  explicit ChunkWriter(bool bypass_cache) : bypass_cache_(bypass_cache) {}

  /// `chunk` must stay as it is until `advance` has covered it.
  HWY_INLINE void write(const std::byte* chunk, std::byte* target, size_t bytes) {
    advance(left_);
    if (!bypass_cache_ || (reinterpret_cast<uintptr_t>(target) | bytes) % cache_line != 0) {
      std::memcpy(target, chunk, bytes);
      return;
    }
    chunk_ = chunk;
    target_ = target;
    left_ = bytes;
  }

  /// `bytes` is a multiple of the cache line.
  HWY_INLINE void advance(size_t bytes) {
    bytes = std::min(bytes, left_);
    const auto* from = as<uint32_t>(std::exchange(chunk_, chunk_ + bytes));
    auto* to = as<uint32_t>(std::exchange(target_, target_ + bytes));
    left_ -= bytes;
    for (size_t i = 0; i < bytes / sizeof(uint32_t); i += Lanes(u32)) {
      hn::Stream(Load(u32, from + i), u32, to + i);
    }
  }

  void finish() {
    advance(left_);
    hwy::FlushStream();
  }

 private:
  bool bypass_cache_;
  const std::byte* chunk_ = nullptr;
  std::byte* target_ = nullptr;
  size_t left_ = 0;
};

/// Draws a tensor chunk by chunk, in buffers that stay in the first-level cache.
class ChunkDrawer {
 public:
  ChunkDrawer(const Draw& draw, size_t begin, size_t end, std::byte* destination)
      : draw_(draw), begin_(begin), end_(end), destination_(destination) {}

  void operator()(const ConstantDraw& constant) {
    uint64_t word = 0;
    for (size_t i = 0; i < sizeof word; ++i)
      as<std::byte>(&word)[i] = constant.element[i % stored_size_];
    std::fill_n(as<uint64_t>(out_), draw_chunk * stored_size_ / sizeof word, word);
    each_chunk([] {});
  }

  void operator()(const IntegerDraw& integers) {
    if (integers.extra == UINT64_MAX >> (64 - 8 * stored_size_)) {
      return each_chunk([&]() HWY_ATTR {
        std::memcpy(out_, random_bytes(stored_size_), draw_chunk * stored_size_);
      });
    }
    switch (stored_size_) {
      case 1:
        if (std::has_single_bit(integers.extra + 1)) return draw_low_bits(integers);
        return draw_integers<uint8_t>(integers);
      case 2: return draw_integers<uint16_t>(integers);
      case 4: return draw_integers<uint32_t>(integers);
      default: return draw_integers<uint64_t>(integers);
    }
  }

  void operator()(const UniformDraw& uniform) {
    if (!fits_float_lanes(uniform.high - uniform.low)) return draw_uniform_doubles(uniform);
    // Counting steps from the point nearest zero keeps small values finely spaced.
    const double step = (uniform.high - uniform.low) * 0x1p-31;
    const double anchor = std::clamp(0.0, uniform.low, uniform.high);
    const auto steps_below = static_cast<uint32_t>(std::llround((anchor - uniform.low) / step));
    const FloatMap map(step, anchor + step / 2, uniform.low, uniform.high);
    const bool with_nan = uniform.with_nan;
    each_chunk([&]() HWY_ATTR {
      const uint32_t* words = random_words(draw_.dtype != DType::float32);
      store_floats([=](size_t i) HWY_ATTR {
        const Words word = Load(u32, words + i);
        const Words steps = Sub(hn::ShiftRight<1>(word), Set(u32, steps_below));
        const Floats value = map(ConvertTo(f32, BitCast(i32, steps)));
        if (!with_nan) return value;
        return IfThenElse(RebindMask(f32, TestBit(word, Set(u32, 1))), Set(f32, NAN), value);
      });
    });
  }

  void operator()(const NormalDraw& normal) {
    if (!fits_float_lanes(normal.deviation) || std::abs(normal.mean) > 0x1p127) {
      return draw_normal_doubles(normal);
    }
    const FloatMap map(normal.deviation, normal.mean, normal.low, normal.high);
    each_chunk([&]() HWY_ATTR {
      const float* standard = random_gaussians(sizeof(float));
      store_floats([=](size_t i) HWY_ATTR { return map(Load(f32, standard + i)); });
    });
  }

 private:
  /// x * scale + offset, clipped.
  struct FloatMap {
    FloatMap(double scale, double offset, double low, double high)
        : scale(splat(scale)), offset(splat(offset)), low(splat(low)), high(splat(high)) {}
    static Floats splat(double value) { return Set(f32, static_cast<float>(value)); }
    Floats operator()(Floats x) const { return Min(Max(Add(Mul(x, scale), offset), low), high); }
    Floats scale, offset, low, high;
  };

  /// Whether float32 arithmetic serves the dtype, and holds steps of 2^-31 of this spread.
  bool fits_float_lanes(double spread) const {
    return kind_of(draw_.dtype) == Kind::floating && draw_.dtype != DType::float64 &&
           spread > 0x1p-90 && spread < 0x1p126;
  }

  /// `draw_one` leaves a chunk's elements in `out_`, as they are stored.
  template <class DrawOne>
  void each_chunk(const DrawOne& draw_one) {
    for (size_t first = begin_; first < end_; first += draw_chunk) {
      chunk_ = first / draw_chunk;
      draw_one();
      writer_.write(out_, destination_ + first * stored_size_,
                    std::min(draw_chunk, end_ - first) * stored_size_);
    }
    writer_.finish();
  }

  /// Also writes out the previous chunk, so call this before changing `out_`.
  HWY_NOINLINE void* random_bytes(size_t per_element) {
    const size_t pages = draw_chunk * per_element / sizeof(PhiloxPage);
    const size_t bytes_per_page = draw_chunk * stored_size_ / pages;
    for (size_t page = 0; page < pages; ++page) {
      philox_.fill_page(chunk_ * pages + page, random_ + page * philox_page_words);
      writer_.advance(bytes_per_page);
    }
    return random_;
  }

  /// One uniform word per element. With `shared`, two elements use one word with its halves
  /// swapped: each has 16 leading bits of its own, and the other's only break ties or refine values
  /// near zero. That halves the cost for dtypes which keep fewer than 16 bits.
  const uint32_t* random_words(bool shared) {
    auto* words = as<uint32_t>(random_bytes(shared ? 2 : 4));
    if (!shared) return words;
    for (size_t i = 0; i < draw_chunk / 2; i += Lanes(u32)) {
      Store(hn::RotateRight<16>(Load(u32, words + i)), u32, words + draw_chunk / 2 + i);
    }
    return words;
  }

  /// Uses the first four bytes per element of the random bytes.
  const float* random_gaussians(size_t bytes_per_element) {
    gaussians(as<uint32_t>(random_bytes(bytes_per_element)), floats_, draw_chunk);
    return floats_;
  }

  template <class Values>
  void store_floats(const Values values) {
    std::byte* out = out_;
    float* floats = floats_;
    const bool widened = draw_.stored_as == DType::float64;
    with_float_lanes(draw_.dtype, [=]<class Format>(Format) HWY_ATTR {
      if (widened) {
        for (size_t i = 0; i < draw_chunk; i += Lanes(f32)) {
          Store(round_to<Format>(values(i)), f32, floats + i);
        }
        floats_to_doubles(floats, out, draw_chunk);
      } else {
        for (size_t i = 0; i < draw_chunk; i += Lanes(f32)) Format::store(values(i), out, i);
      }
    });
  }

  /// Clips, rounds and stores the doubles that `values` gives.
  template <class Values>
  void store_doubles(double low, double high, const Values values) {
    const bool whole_numbers = kind_of(draw_.dtype) != Kind::floating;
    for (size_t i = 0; i < draw_chunk; i += Lanes(f64)) {
      const auto value = values(i);
      const auto clipped = Min(Max(value, Set(f64, low)), Set(f64, high));
      Store(IfThenElse(IsNaN(value), value, whole_numbers ? Round(clipped) : clipped), f64,
            as<double>(out_) + i);
    }
    if (draw_.dtype == DType::float64) return;
    convert(DType::float64, out_, draw_.dtype, as<std::byte>(random_), draw_chunk);
    convert(draw_.dtype, as<std::byte>(random_), draw_.stored_as, out_, draw_chunk);
  }

  void draw_uniform_doubles(const UniformDraw uniform) {
    each_chunk([&]() HWY_ATTR {
      const auto* words = as<uint64_t>(random_bytes(sizeof(uint64_t)));
      store_doubles(uniform.low, uniform.high, [=](size_t i) HWY_ATTR {
        const auto word = Load(u64, words + i);
        const auto one = Set(f64, 1);
        const auto u = Sub(Or(BitCast(f64, hn::ShiftRight<12>(word)), one), one);
        // The width of the range may overflow; this form does not.
        const auto value =
            Add(Mul(Sub(one, u), Set(f64, uniform.low)), Mul(u, Set(f64, uniform.high)));
        const auto is_nan = TestBit(word, Set(u64, 1));
        return uniform.with_nan ? IfThenElse(RebindMask(f64, is_nan), Set(f64, NAN), value) : value;
      });
    });
  }

  void draw_normal_doubles(const NormalDraw normal) {
    each_chunk([&]() HWY_ATTR {
      const float* standard = random_gaussians(sizeof(uint64_t));
      const uint32_t* spare = as<uint32_t>(random_) + draw_chunk;
      store_doubles(normal.low, normal.high, [=](size_t i) HWY_ATTR {
        const hn::Rebind<float, hn::ScalableTag<double>> floats;
        const hn::Rebind<uint32_t, hn::ScalableTag<double>> words;
        // Random bits fill the 29 places that float32 lacks.
        const auto fill = hn::ShiftRight<3>(PromoteTo(u64, Load(words, spare + i)));
        const auto z = Or(PromoteTo(f64, Load(floats, standard + i)), BitCast(f64, fill));
        return Add(Mul(z, Set(f64, normal.deviation)), Set(f64, normal.mean));
      });
    });
  }

  /// For one-byte values whose span is a power of two, such as bools.
  void draw_low_bits(const IntegerDraw integers) {
    each_chunk([&]() HWY_ATTR {
      const hn::ScalableTag<uint8_t> bytes;
      const auto* random = as<uint8_t>(random_bytes(1));
      const auto mask = Set(bytes, static_cast<uint8_t>(integers.extra));
      const auto first = Set(bytes, static_cast<uint8_t>(integers.first));
      for (size_t i = 0; i < draw_chunk; i += Lanes(bytes)) {
        Store(Add(And(Load(bytes, random + i), mask), first), bytes, as<uint8_t>(out_) + i);
      }
    });
  }

  template <typename T>
  void draw_integers(const IntegerDraw integers) {
    const uint64_t span = integers.extra + 1;
    T* out = as<T>(out_);
    each_chunk([&]() HWY_ATTR {
      if (span <= widest_span_for_one_word) {
        scale_words(random_words(span <= 256), static_cast<uint32_t>(span));
        store_offsets(as<uint32_t>(random_), static_cast<T>(integers.first), out);
      } else if constexpr (sizeof(T) >= sizeof(uint32_t)) {
        store_scaled(as<uint64_t>(random_bytes(sizeof(uint64_t))), integers, out);
      }
    });
  }

  /// Replaces the random words by the high halves of their products with `span`.
  void scale_words(const uint32_t* words, uint32_t span) {
    for (size_t i = 0; i < draw_chunk / 2; i += Lanes(u64)) {
      const auto pair = Load(u64, as<uint64_t>(words) + i);
      const auto even = MulEven(BitCast(u32, pair), Set(u32, span));
      const auto odd = MulEven(BitCast(u32, hn::ShiftRight<32>(pair)), Set(u32, span));
      Store(OrAnd(hn::ShiftRight<32>(even), odd, Set(u64, UINT64_MAX << 32)), u64, random_ + i);
    }
  }

  template <typename T>
  static void store_offsets(const uint32_t* offsets, T first, T* out) {
    const hn::Rebind<T, hn::ScalableTag<std::conditional_t<sizeof(T) == 8, T, uint32_t>>> stored;
    const hn::Rebind<uint32_t, decltype(stored)> words;
    for (size_t i = 0; i < draw_chunk; i += Lanes(stored)) {
      const auto offset = Load(words, offsets + i);
      if constexpr (sizeof(T) == 8) {
        Store(Add(PromoteTo(stored, offset), Set(stored, first)), stored, out + i);
      } else if constexpr (sizeof(T) == 4) {
        Store(Add(offset, Set(stored, first)), stored, out + i);
      } else {
        Store(Add(TruncateTo(stored, offset), Set(stored, first)), stored, out + i);
      }
    }
  }

  template <typename T>
  static void store_scaled(const uint64_t* words, const IntegerDraw integers, T* out) {
#pragma GCC unroll 4
    for (size_t i = 0; i < draw_chunk; ++i) {
      const auto product = static_cast<unsigned __int128>(words[i]) * (integers.extra + 1);
      out[i] = static_cast<T>(integers.first + static_cast<uint64_t>(product >> 64));
    }
  }

  alignas(cache_line) uint64_t random_[draw_chunk];
  alignas(cache_line) float floats_[draw_chunk];
  alignas(cache_line) std::byte out_[draw_chunk * sizeof(double)];
  const Draw& draw_;
  Philox philox_{draw_.stream};
  ChunkWriter writer_{draw_.bypass_cache};
  const size_t stored_size_ = size_of(draw_.stored_as);
  const size_t begin_;
  const size_t end_;
  std::byte* const destination_;
  size_t chunk_ = 0;
};

void draw_chunks(const Draw& draw, size_t begin, size_t end, std::byte* destination) {
  ChunkDrawer drawer(draw, begin, end, destination);
  std::visit(drawer, draw.values);
}

}  // namespace
}  // namespace kb::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kb {

HWY_EXPORT(draw_chunks);

void draw_elements(const Draw& draw, size_t begin, size_t end, std::byte* destination) {
  HWY_DYNAMIC_DISPATCH(draw_chunks)(draw, begin, end, destination);
}

}  // namespace kb
#endif
