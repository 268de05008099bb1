// How long drawing, converting and comparing tensors take, beside the work that no way of doing so
// could avoid: writing the result and reading the operands.
//
//   throughput [PATTERN]    runs the rows whose names contain PATTERN, such as 'draw*int8|arg_max'
//
// Each row alternates with its unavoidable work ("least"), and both report their best run. "Per
// core" is the ratio of CPU times, which suffers less from a busy machine.

#include <atomic>
#include <bit>
#include <numeric>

#include "accuracy/checker.hpp"
#include "accuracy/indices.hpp"
#include "tensor/permutation.hpp"
#include "tensor/simd.hpp"
#include "throughput/outputs.hpp"

// The unavoidable work includes this file once per SIMD target.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "../benchmarks/throughput.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>

#include "tensor/float_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace kb::HWY_NAMESPACE {

uint64_t read_both(const std::byte* first, const std::byte* second, size_t bytes) {
  auto sum = Zero(u64);
  for (size_t i = 0; i < bytes / sizeof(uint64_t); i += Lanes(u64)) {
    sum = Xor3(sum, LoadU(u64, as<uint64_t>(first) + i), LoadU(u64, as<uint64_t>(second) + i));
  }
  return GetLane(SumOfLanes(u64, sum));
}

void write_past_cache(std::byte* destination, size_t bytes) {
  for (size_t i = 0; i < bytes / sizeof(uint64_t); i += Lanes(u64)) {
    hn::Stream(Set(u64, bytes), u64, as<uint64_t>(destination) + i);
  }
  hwy::FlushStream();
}

}  // namespace kb::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kb {

HWY_EXPORT(read_both);
HWY_EXPORT(write_past_cache);

namespace {

using enum DType;

constexpr size_t piece_bytes = size_t{1} << 20;

std::atomic<uint64_t> sink = 0;

void read(const std::byte* first, const std::byte* second, size_t bytes_of_each) {
  parallel_for(bytes_of_each, piece_bytes, [&](size_t begin, size_t end) {
    sink += HWY_DYNAMIC_DISPATCH(read_both)(first + begin, second + begin, end - begin);
  });
}

void read(const std::byte* data, size_t bytes) { read(data, data + bytes / 2, bytes / 2); }

void write(std::byte* data, size_t bytes) {
  if (bytes < piece_bytes) return static_cast<void>(std::memset(data, 1, bytes));
  parallel_for(bytes, piece_bytes, [&](size_t begin, size_t end) {
    HWY_DYNAMIC_DISPATCH(write_past_cache)(data + begin, end - begin);
  });
}

Shape flat(size_t count) { return {static_cast<int64_t>(count)}; }

class Bench {
 public:
  explicit Bench(const std::string& filter) : table(filter) { add_builtin_checkers(checkers_); }

  void draw(DType dtype, std::string_view data, const ValueRange& range,
            Distribution distribution = Distribution::uniform, bool widened = false) {
    const std::string name = fmt::format("draw {} {}", name_of(dtype), data);
    if (!table.wants(name)) return;
    const DType stored_as = widened ? float64 : dtype;
    const size_t size = size_of(stored_as);
    table.row(
        name, buffer_bytes / size,
        [&](size_t first, size_t count) {
          generate({dtype, flat(count), range}, distribution, {2, first}, stored_as,
                   data_.actual + first * size);
        },
        [&](size_t first, size_t count) { write(data_.actual + first * size, count * size); });
  }

  /// In pieces on all cores, as the judge does.
  void cast(DType from, DType to) {
    const std::string name = fmt::format("convert {} to {}", name_of(from), name_of(to));
    if (!table.wants(name)) return;
    data_.fill(component_of(from), scenarios[0]);
    const auto source = [&](size_t element) { return data_.truth + element * size_of(from); };
    const auto target = [&](size_t element) { return data_.actual + element * size_of(to); };
    table.row(
        name, buffer_bytes / std::max(size_of(from), size_of(to)),
        [&](size_t first, size_t count) {
          parallel_for(count, 1 << 17, [&](size_t begin, size_t end) {
            convert(from, source(first + begin), to, target(first + begin), end - begin);
          });
        },
        [&](size_t first, size_t count) {
          read(source(first), count * size_of(from));
          write(target(first), count * size_of(to));
        });
  }

  void permute(DType dtype) {
    const std::string name = fmt::format("permute {}", name_of(dtype));
    if (!table.wants(name)) return;
    const size_t size = size_of(dtype);
    table.row(
        name, buffer_bytes / size,
        [&](size_t first, size_t count) {
          kb::permute({dtype, flat(count), data_.truth + first * size}, {3, first},
                      data_.actual + first * size);
        },
        [&](size_t first, size_t count) {
          read(data_.truth + first * size, count * size);
          write(data_.actual + first * size, count * size);
        });
  }

  void compare(DType dtype, const Scenario& scenario) {
    const bool is_float = kind_of(component_of(dtype)) == Kind::floating;
    if (!is_float && !scenario.for_integers) return;
    bool is_filled = false;
    for (const std::string rule : {"relative_error", "allclose", "exact"}) {
      // On integers all three are one, and bits do not care what they mean.
      if (rule == "exact" ? !scenario.for_integers : !is_float) continue;
      const std::string name = fmt::format("{} {} {}", rule, name_of(dtype), scenario.name);
      if (!table.wants(name)) continue;
      if (!std::exchange(is_filled, true)) data_.fill(component_of(dtype), scenario);
      check(name, rule, dtype, dtype);
    }
  }

  /// An integer output may have another dtype than its truth.
  void compare_with_int64(DType dtype) {
    const std::string name = fmt::format("exact {} right, with an int64 truth", name_of(dtype));
    if (!table.wants(name)) return;
    data_.fill(int64, scenarios[0]);
    convert(int64, data_.truth, dtype, data_.actual, buffer_bytes / sizeof(int64_t));
    check(name, "exact", dtype, int64);
  }

  /// Index 0 is right if all values are equal. Random indices into random values are wrong.
  void arg_max(DType dtype, int64_t extent, int64_t inner, bool right = true) {
    const std::string name = fmt::format("arg_max {} [..., {}, {}] {}", name_of(dtype), extent,
                                         inner, right ? "right" : "all wrong");
    if (!table.wants(name)) return;
    data_.fill(dtype, scenarios[0]);
    if (right) std::memset(data_.truth, 1, buffer_bytes);
    const size_t count = buffer_bytes / size_of(dtype);
    const Shape shape = {static_cast<int64_t>(count) / extent / inner, extent, inner};
    const IndexComparison comparison{
        {int64, {shape[0], inner}, data_.actual}, {dtype, shape, data_.truth}, 1};
    std::memset(data_.actual, 0, comparison.indices.bytes());
    table.row(
        name, count, [&](size_t, size_t) { expect(check_indices(comparison), right); },
        [&](size_t, size_t) {
          read(data_.truth, buffer_bytes);
          read(data_.actual, comparison.indices.bytes());
        },
        false);
  }

  /// `k` random places of each slice of float32 values. A plain gather is unavoidable.
  /// All sizes are powers of two.
  void top_k(std::string_view label, int64_t extent, int64_t inner, int64_t k) {
    const std::string name = fmt::format("{} [..., {}, {}], k = {}", label, extent, inner, k);
    if (!table.wants(name)) return;
    const int64_t outer = int64_t{buffer_bytes / sizeof(int64_t)} / extent / inner;
    data_.fill(float32, scenarios[0]);
    auto* indices = reinterpret_cast<int64_t*>(data_.actual);
    auto* values = reinterpret_cast<uint32_t*>(data_.native);
    const int slab_bits = std::countr_zero(static_cast<uint64_t>(k * inner));
    const auto each_index = [=](const auto& visit) {
      parallel_for(outer * k * inner, 1 << 16, [=](size_t begin, size_t end) {
        const auto own = visit;
        for (size_t i = begin; i < end; ++i)
          own(i, (i >> slab_bits) * extent * inner + (i & (inner - 1)));
      });
    };
    std::vector<int64_t> order(extent);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::shuffle(order, std::minstd_rand(extent));
    const auto* source = reinterpret_cast<const uint32_t*>(data_.truth);
    each_index([&](size_t i, size_t start) {
      indices[i] = order[i / inner % k] ^ static_cast<int64_t>((start * 2654435761 >> 20) % extent);
      values[i] = source[start + indices[i] * inner];
    });
    const IndexComparison comparison{.indices = {int64, {outer, k, inner}, data_.actual},
                                     .source = {float32, {outer, extent, inner}, data_.truth},
                                     .dim = 1,
                                     .values = TensorView{float32, {outer, k, inner}, data_.native},
                                     .distinct = label != "gather"};
    table.row(
        name, comparison.indices.count(),
        [&](size_t, size_t) { expect(check_indices(comparison), true); },
        [&](size_t, size_t) {
          each_index([=](size_t i, size_t start) {
            if (values[i] != source[start + indices[i] * inner]) std::abort();
          });
        },
        false);
  }

  Table table;

 private:
  static void expect(const OutputResult& result, bool passed) {
    if (result.passed != passed) throw std::logic_error("an unexpected verdict: " + result.cause);
  }

  /// Reading the native result is unavoidable where the verdict asks for it.
  void check(const std::string& name, const std::string& rule, DType dtype, DType truth_dtype) {
    const Checker& checker = *checkers_.get(rule == "exact" ? "relative_error" : rule);
    Comparison comparison{{dtype, {0}}, {truth_dtype, {0}}, {}, {}, dtype};
    if (rule == "exact") comparison.thresholds[std::string(name_of(dtype))] = 0;
    bool asked = false;
    const auto point_at = [&](size_t first, size_t count) {
      comparison.actual.shape[0] = comparison.truth.shape[0] = static_cast<int64_t>(count);
      comparison.actual.data = data_.actual + first * size_of(dtype);
      comparison.truth.data = data_.truth + first * size_of(truth_dtype);
    };
    const auto native = [&] { return data_.native + (comparison.actual.data - data_.actual); };
    comparison.native = [&] {
      asked = true;
      return TensorView{dtype, comparison.actual.shape, native()};
    };
    table.row(
        name, buffer_bytes / size_of(truth_dtype),
        [&](size_t first, size_t count) {
          point_at(first, count);
          asked = false;
          sink += checker.check(comparison).mismatch_count;
        },
        [&](size_t first, size_t count) {
          point_at(first, count);
          const size_t bytes = comparison.actual.bytes();
          read(comparison.actual.data, comparison.truth.data, bytes);
          read(comparison.truth.data + bytes, comparison.truth.bytes() - bytes);
          if (asked) read(native(), bytes);
        });
  }

  CheckerRegistry checkers_{"checker"};
  Outputs data_;
};

constexpr std::array integers = {boolean, int8, int16, int32, int64, uint8, uint16, uint32, uint64};
constexpr std::array floats = {float8_e4m3fn, float8_e5m2, float16, bfloat16, float32, float64};
constexpr std::array complexes = {complex32, complex64, complex128};

void time_drawing(Bench& bench) {
  const Interval usual{-6, 6};
  for (const DType dtype : floats) {
    bench.draw(dtype, "uniform", usual);
    bench.draw(dtype, "normal", usual, Distribution::normal);
    bench.draw(dtype, "half NaN", Interval{NAN, NAN});
    bench.draw(dtype, "a tenth Inf", Interval{-HUGE_VALL, HUGE_VALL});
    bench.draw(dtype, "constant", Interval{1, 1});
    if (dtype == float64) continue;
    bench.draw(dtype, "uniform, as float64", usual, Distribution::uniform, true);
    bench.draw(dtype, "normal, as float64", usual, Distribution::normal, true);
  }
  for (const DType dtype : integers) {
    bench.draw(dtype, "default range", DefaultRange{});
    if (dtype == boolean) continue;
    bench.draw(dtype, "whole range", Interval{lowest_value(dtype), highest_value(dtype)});
    bench.draw(dtype, "a third of the range", Interval{0, highest_value(dtype) / 3});
    bench.draw(dtype, "normal", NormalRange{{50, 50}, {10, 10}});
  }
  for (const DType dtype : {int8, float16, float32, float64, complex128}) bench.permute(dtype);
}

void time_converting(Bench& bench) {
  for (const DType dtype : floats) {
    if (dtype == float64) continue;
    bench.cast(float64, dtype);
    bench.cast(dtype, float64);
  }
  for (const DType dtype : {float16, bfloat16}) bench.cast(float32, dtype);
  for (const DType dtype : {complex32, complex64}) bench.cast(complex128, dtype);
  for (const DType dtype : {boolean, int64}) bench.cast(float64, dtype);
  for (const DType dtype : {boolean, float32}) bench.cast(int64, dtype);
}

void time_comparing(Bench& bench) {
  for (const Scenario& scenario : scenarios) {
    for (const DType dtype : floats) bench.compare(dtype, scenario);
    for (const DType dtype : complexes) bench.compare(dtype, scenario);
    for (const DType dtype : integers) bench.compare(dtype, scenario);
  }
  for (const DType dtype : {int8, int32, uint64}) bench.compare_with_int64(dtype);
}

void time_indices(Bench& bench) {
  for (const DType dtype : floats) bench.arg_max(dtype, 4096, 1);
  for (const DType dtype : integers) bench.arg_max(dtype, 4096, 1);
  for (const DType dtype : {float16, float32}) {
    for (const auto& [extent, inner] : std::vector<std::pair<int64_t, int64_t>>{
             {1 << 26, 1}, {100, 1}, {8, 1}, {4096, 3}, {64, 49}, {4, 4096}, {16384, 4096}}) {
      bench.arg_max(dtype, extent, inner);
    }
    bench.arg_max(dtype, 4096, 1, false);
    bench.arg_max(dtype, 16384, 4096, false);
  }
  for (const int64_t inner : {1, 64}) {
    bench.top_k("top_k", 256, inner, 8);
    bench.top_k("top_k", 32768, inner, 1024);
    bench.top_k("sort", 4096, inner, 4096);
    bench.top_k("gather", 4096, inner, 4096);
  }
}

}  // namespace
}  // namespace kb

int main(int argc, char** argv) {
  kb::Bench bench(argc > 1 ? argv[1] : "");
  kb::time_drawing(bench);
  kb::time_converting(bench);
  kb::time_comparing(bench);
  kb::time_indices(bench);
  bench.table.sum_up();
}
#endif
