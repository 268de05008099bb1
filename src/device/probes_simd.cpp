#include <hwy/cache_control.h>

#include <cstring>
#include <utility>

#include "device/probes.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "device/probes_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace kb::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::ScalableTag<float>;
using Vector = hn::Vec<Floats>;

/// Keeps the compiler from dropping the work that led to `value`.
void keep(Vector value) {
  const float sum = hn::GetLane(hn::SumOfLanes(Floats(), value));
  asm volatile("" : : "g"(sum) : "memory");
}

/// Four loads a step, `apart` from each other. Or has a latency of one cycle, unlike Add.
HWY_INLINE Vector read_all(const float* data, size_t end, size_t step, size_t apart, Vector seen) {
  const Floats d;
  for (const float* at = data; at < data + end; at += step) {
    seen = hn::Or(seen, hn::Or(hn::Or(hn::Load(d, at), hn::Load(d, at + apart)),
                               hn::Or(hn::Load(d, at + 2 * apart), hn::Load(d, at + 3 * apart))));
  }
  return seen;
}

HWY_INLINE Vector pass(Traffic pattern, float* data, size_t count, Vector seen) {
  const Floats d;
  const size_t lanes = hn::Lanes(d), half = count / 2, quarter = count / 4;
  const Vector one = hn::Set(d, 1.0F);
  switch (pattern) {
    case Traffic::read: return read_all(data, count, 4 * lanes, lanes, seen);
    case Traffic::read_streams: return read_all(data, quarter, lanes, quarter, seen);
    case Traffic::write:
      for (size_t i = 0; i < count; i += 2 * lanes) {
        hn::Store(one, d, data + i);
        hn::Store(one, d, data + i + lanes);
      }
      break;
    case Traffic::stream:
      for (size_t i = 0; i < count; i += lanes) hn::Stream(one, d, data + i);
      break;
    case Traffic::set: std::memset(data, 0x3f, count * sizeof(float)); break;
    case Traffic::copy:
      for (size_t i = 0; i < half; i += 2 * lanes) {
        hn::Store(hn::Load(d, data + i), d, data + half + i);
        hn::Store(hn::Load(d, data + i + lanes), d, data + half + i + lanes);
      }
      break;
    case Traffic::stream_copy:
      for (size_t i = 0; i < half; i += lanes)
        hn::Stream(hn::Load(d, data + i), d, data + half + i);
      break;
    case Traffic::stream_sum:
      for (float* at = data; at < data + quarter; at += lanes) {
        const Vector two = hn::Or(hn::Load(d, at), hn::Load(d, at + quarter));
        hn::Stream(hn::Or(two, hn::Load(d, at + half)), d, at + half + quarter);
      }
      break;
  }
  return seen;
}

void run_passes(Traffic pattern, float* data, size_t count, size_t passes) {
  Vector seen = hn::Zero(Floats());
  for (size_t i = 0; i < passes; ++i) {
    seen = pass(pattern, data, count, seen);
    asm volatile("" : : "r"(data) : "memory");
  }
  hwy::FlushStream();
  keep(seen);
}

// A pack, since scalable vectors cannot be put in an array.
template <typename... Vectors>
HWY_INLINE void run_chains(size_t steps, Vectors... sums) {
  float opaque = 0.5F;
  asm volatile("" : "+m"(opaque));
  const Vector factor = hn::Set(Floats(), opaque);
  for (size_t i = 0; i < steps; ++i) ((sums = hn::MulAdd(sums, factor, factor)), ...);
  (keep(sums), ...);
}

template <size_t... Chain>
HWY_INLINE size_t start_chains(size_t steps, std::index_sequence<Chain...> /*chains*/) {
  run_chains(steps, hn::Set(Floats(), static_cast<float>(Chain + 2))...);
  return 2 * steps * sizeof...(Chain) * hn::Lanes(Floats());
}

size_t run_multiply_adds(size_t steps) {
  // Enough to hide the latency of all pipes, and few enough to stay in registers.
  return start_chains(steps, std::make_index_sequence<HWY_ARCH_X86 ? 12 : 20>());
}

}  // namespace
}  // namespace kb::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kb {

HWY_EXPORT(run_passes);
HWY_EXPORT(run_multiply_adds);

double move_data(Traffic pattern, std::span<float> buffer, size_t passes) {
  HWY_DYNAMIC_DISPATCH(run_passes)(pattern, buffer.data(), buffer.size(), passes);
  return static_cast<double>(buffer.size_bytes() * passes);
}

double multiply_add(size_t steps) {
  return static_cast<double>(HWY_DYNAMIC_DISPATCH(run_multiply_adds)(steps));
}

}  // namespace kb
#endif
