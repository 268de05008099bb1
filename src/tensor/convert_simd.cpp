#include "tensor/convert.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "tensor/limits.hpp"
#include "tensor/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tensor/convert_simd.cpp"
#include <hwy/foreach_target.h>

#include "tensor/float_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace kb::HWY_NAMESPACE {
namespace {

// Values pass through float32, float64 or int64 a block at a time. A short block keeps the loads of
// the next one in flight while this one is stored.
constexpr size_t block_size = 256;

/// The fixed inner loop is the form that the compiler vectorises at -O2.
template <typename From, typename To, typename Through = To>
void cast_each(const void* HWY_RESTRICT source, void* HWY_RESTRICT destination, size_t count) {
  for (size_t i = 0; i < count; i += lane_multiple) {
    for (size_t j = 0; j < lane_multiple; j += cache_line / sizeof(From)) {
      prefetch_ahead(as<From>(source) + i + j);
    }
    for (size_t j = 0; j < lane_multiple; ++j) {
      From from;
      std::memcpy(&from, as<From>(source) + i + j, sizeof from);
      // NOLINTNEXTLINE(bugprone-signed-char-misuse): int8 is a number here.
      const auto to = static_cast<To>(static_cast<Through>(from));
      std::memcpy(as<To>(destination) + i + j, &to, sizeof to);
    }
  }
}

/// `from` is an integer dtype under 64 bits wide, or bool.
void widen_integers(DType from, const void* source, int64_t* wide, size_t count) {
  switch (from) {
    case DType::boolean: return cast_each<uint8_t, int64_t, bool>(source, wide, count);
    case DType::int8: return cast_each<int8_t, int64_t>(source, wide, count);
    case DType::int16: return cast_each<int16_t, int64_t>(source, wide, count);
    case DType::int32: return cast_each<int32_t, int64_t>(source, wide, count);
    case DType::uint8: return cast_each<uint8_t, int64_t>(source, wide, count);
    case DType::uint16: return cast_each<uint16_t, int64_t>(source, wide, count);
    default: return cast_each<uint32_t, int64_t>(source, wide, count);
  }
}

void narrow_integers(const void* wide, DType to, void* destination, size_t count) {
  if (to == DType::boolean) return cast_each<uint64_t, uint8_t, bool>(wide, destination, count);
  switch (size_of(to)) {
    case 1: return cast_each<uint64_t, uint8_t>(wide, destination, count);
    case 2: return cast_each<uint64_t, uint16_t>(wide, destination, count);
    case 4: return cast_each<uint64_t, uint32_t>(wide, destination, count);
    default: return cast_each<uint64_t, uint64_t>(wide, destination, count);
  }
}

void narrow_floats(const void* floats, DType to, void* destination, size_t count) {
  with_float_lanes(to, [=](auto format) HWY_ATTR {
    for (size_t i = 0; i < count; i += Lanes(f32)) {
      format.store(LoadU(f32, as<float>(floats) + i), destination, i);
    }
  });
}

uint64_t truncated(double value) {
  if (value >= 0x1p63 && value < 0x1p64) return static_cast<uint64_t>(value);
  if (value >= -0x1p63 && value < 0x1p63) return static_cast<uint64_t>(static_cast<int64_t>(value));
  return uint64_t{1} << 63;
}

void truncate_all(const double* values, uint64_t* wide, size_t count) {
  const hn::ScalableTag<int64_t> i64;
  for (size_t i = 0; i < count; i += Lanes(f64)) {
    prefetch_ahead(values + i);
    const auto value = LoadU(f64, values + i);
    if (HWY_LIKELY(AllTrue(f64, Lt(Abs(value), Set(f64, 0x1p63))))) {
      Store(BitCast(u64, ConvertTo(i64, value)), u64, wide + i);
    } else {
      std::transform(values + i, values + i + Lanes(f64), wide + i, truncated);
    }
  }
}

void from_doubles(const void* source, DType to, void* destination, size_t count) {
  if (to == DType::boolean) return cast_each<double, uint8_t, bool>(source, destination, count);
  if (kind_of(to) == Kind::integer) {
    alignas(cache_line) uint64_t wide[block_size];
    truncate_all(as<double>(source), wide, count);
    return narrow_integers(wide, to, destination, count);
  }
  alignas(cache_line) float floats[block_size];
  if (to == DType::float32) return cast_each<double, float>(source, destination, count);
  cast_each<double, float>(source, floats, count);
  narrow_floats(floats, to, destination, count);
}

void from_floats(DType from, const void* source, DType to, void* destination, size_t count) {
  alignas(cache_line) float floats[block_size];
  if (from != DType::float32) {
    with_float_lanes(from, [&, source, count](auto format) HWY_ATTR {
      for (size_t i = 0; i < count; i += Lanes(f32)) Store(format.load(source, i), f32, floats + i);
    });
    source = floats;
  }
  if (to == DType::float64) return floats_to_doubles(source, destination, count);
  if (kind_of(to) == Kind::floating) return narrow_floats(source, to, destination, count);
  alignas(cache_line) double doubles[block_size];
  floats_to_doubles(source, doubles, count);
  from_doubles(doubles, to, destination, count);
}

template <typename Wide>
void from_wide_integers(const void* wide, DType to, void* destination, size_t count) {
  if (kind_of(to) != Kind::floating) return narrow_integers(wide, to, destination, count);
  if (to == DType::float64) return cast_each<Wide, double>(wide, destination, count);
  alignas(cache_line) float floats[block_size];
  cast_each<Wide, float>(wide, floats, count);
  narrow_floats(floats, to, destination, count);
}

/// `count` is a multiple of `lane_multiple`, and at most `block_size`.
void convert_block(DType from, const void* source, DType to, void* destination, size_t count) {
  if (from == DType::float64) return from_doubles(source, to, destination, count);
  if (kind_of(from) == Kind::floating) return from_floats(from, source, to, destination, count);
  if (from == DType::uint64) return from_wide_integers<uint64_t>(source, to, destination, count);
  if (from == DType::int64) return from_wide_integers<int64_t>(source, to, destination, count);
  alignas(cache_line) int64_t wide[block_size];
  widen_integers(from, source, wide, count);
  from_wide_integers<int64_t>(wide, to, destination, count);
}

void convert_reals(DType from, const std::byte* source, DType to, std::byte* destination,
                   size_t count) {
  const size_t from_size = size_of(from);
  const size_t to_size = size_of(to);
  const size_t whole = count - count % lane_multiple;
  for (size_t i = 0; i < whole; i += block_size) {
    convert_block(from, source + i * from_size, to, destination + i * to_size,
                  std::min(block_size, whole - i));
  }
  if (whole == count) return;
  alignas(cache_line) std::byte padded[lane_multiple * sizeof(double)] = {};
  alignas(cache_line) std::byte converted[lane_multiple * sizeof(double)];
  std::memcpy(padded, source + whole * from_size, (count - whole) * from_size);
  convert_block(from, padded, to, converted, lane_multiple);
  std::memcpy(destination + whole * to_size, converted, (count - whole) * to_size);
}

}  // namespace
}  // namespace kb::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kb {

HWY_EXPORT(convert_reals);

void convert(DType from, const std::byte* source, DType to, std::byte* destination, size_t count) {
  if (from == to) {
    std::copy_n(source, count * size_of(from), destination);
    return;
  }
  if (component_count(from) != component_count(to)) {
    throw std::invalid_argument(fmt::format("cannot convert {} to {}", name_of(from), name_of(to)));
  }
  HWY_DYNAMIC_DISPATCH(convert_reals)(component_of(from), source, component_of(to), destination,
                                      count * component_count(from));
}

}  // namespace kb
#endif
