// How fast tensors are compared and drawn, beside the speed of just reading and writing them.
//
//   throughput [FILTER]    runs the rows whose name contains FILTER
//
// Each row alternates with its baseline, and both report their best run. "Per core" divides by
// CPU time instead of wall time, so it suffers less from a busy machine.

#include <fmt/format.h>
#include <sys/mman.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <cstring>
#include <ctime>
#include <functional>
#include <random>

#include "accuracy/checker.hpp"
#include "accuracy/indices.hpp"
#include "base/error.hpp"
#include "base/parallel.hpp"
#include "tensor/convert.hpp"
#include "tensor/generate.hpp"
#include "tensor/simd.hpp"

// The baselines include this file once per SIMD target.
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
    sum = Xor3(sum, Load(u64, as<uint64_t>(first) + i), Load(u64, as<uint64_t>(second) + i));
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

constexpr size_t buffer_bytes = size_t{512} << 20;
constexpr size_t piece_bytes = size_t{1} << 20;
constexpr int repeats = 5;

using Work = std::function<void()>;

/// Lives as long as the program.
std::byte* huge_buffer() {
  void* memory =
      mmap(nullptr, buffer_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw_errno("map a buffer");
  if (madvise(memory, buffer_bytes, MADV_HUGEPAGE) != 0) throw_errno("ask for huge pages");
  return static_cast<std::byte*>(std::memset(memory, 1, buffer_bytes));
}

struct BestTime {
  double wall = HUGE_VAL;
  double cpu = HUGE_VAL;

  void measure(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    const std::clock_t cpu_start = std::clock();
    work();
    cpu = std::min(cpu, static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC);
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    wall = std::min(wall, elapsed.count());
  }
};

class Bench {
 public:
  explicit Bench(std::string filter) : filter_(std::move(filter)) {
    add_builtin_checkers(checkers_);
    fmt::print("{} cores, buffers of {} MiB, best of {}\n\n", core_count(), buffer_bytes >> 20,
               repeats);
    fmt::print("{:<50}{:>9}{:>7}{:>15}{:>8}{:>10}\n", "", "G elem/s", "GB/s", "baseline GB/s",
               "ratio", "per core");
  }

  /// The baseline reads both tensors. A random eighth of the float values are one place off.
  void compare(DType dtype, std::string_view data = "", const ValueRange& range = Interval{-6, 6},
               const std::string& checker = "relative_error") {
    const std::string name = fmt::format("compare {} {}", name_of(dtype), data);
    if (!wanted(name)) return;
    const Shape shape = shape_filling(dtype);
    generate({dtype, shape, range}, Distribution::uniform, {1, 1}, dtype, second_);
    std::memcpy(first_, second_, buffer_bytes);
    if (kind_of(dtype) == Kind::floating) nudge(dtype);
    const Comparison comparison{{dtype, shape, first_}, {dtype, shape, second_}, {}, {}, dtype};
    row(
        name, shape[0], 2 * buffer_bytes,
        [&] { require_pass(checkers_.get(checker)->check(comparison)); }, [&] { read(); });
  }

  /// The baseline writes as many bytes.
  void draw(DType dtype, std::string_view data, const ValueRange& range,
            Distribution distribution = Distribution::uniform, bool widened = false) {
    const DType stored_as = widened ? DType::float64 : dtype;
    const TensorRecipe recipe{dtype, shape_filling(stored_as), range};
    row(
        fmt::format("draw {} {}", name_of(dtype), data), recipe.shape[0], buffer_bytes,
        [&] { generate(recipe, distribution, {2, 2}, stored_as, first_); }, [&] { write(); });
  }

  /// The baseline reads as many bytes as the float64 values take.
  void round(DType dtype) {
    const std::string name = fmt::format("convert float64 to {}", name_of(dtype));
    if (!wanted(name)) return;
    const TensorRecipe recipe{DType::float64, shape_filling(DType::float64)};
    const Shape& shape = recipe.shape;
    generate(recipe, Distribution::uniform, {3, 3}, DType::float64, first_);
    const auto piece = [&](size_t begin, size_t end) {
      convert(DType::float64, first_ + begin * sizeof(double), dtype,
              second_ + begin * size_of(dtype), end - begin);
    };
    row(
        name, shape[0], buffer_bytes,
        [&] { parallel_for(element_count(shape), piece_bytes / sizeof(double), piece); },
        [&] { read(buffer_bytes / 2); });
  }

  /// Every element is equal, so index 0 is always right. The baseline reads as many bytes.
  void arg_max(int64_t dim) {
    const std::string name = fmt::format("check arg_max indices of float32, dim {}", dim);
    if (!wanted(name)) return;
    const Shape shape = {shape_filling(DType::float32)[0] / 4096, 4096};
    std::memset(first_, 0, buffer_bytes);
    const IndexComparison comparison{
        {DType::int64, {shape[1 - dim]}, first_}, {DType::float32, shape, first_}, dim};
    row(
        name, shape[0] * shape[1], buffer_bytes, [&] { require_pass(check_indices(comparison)); },
        [&] { read(buffer_bytes / 2); });
  }

 private:
  static Shape shape_filling(DType dtype) {
    return {static_cast<int64_t>(buffer_bytes / size_of(dtype))};
  }

  static void require_pass(const OutputResult& result) {
    if (!result.passed) throw std::logic_error(result.cause);
  }

  bool wanted(const std::string& name) const { return name.find(filter_) != std::string::npos; }

  /// Flips the last bit of scattered finite values.
  void nudge(DType dtype) {
    const size_t size = size_of(dtype);
    parallel_for(buffer_bytes / size, piece_bytes, [&](size_t begin, size_t end) {
      std::minstd_rand gaps(begin + 1);
      std::array<float, 1024> values{};
      for (size_t first = begin; first < end; first += values.size()) {
        convert(dtype, first_ + first * size, DType::float32,
                reinterpret_cast<std::byte*>(values.data()), values.size());
        for (size_t i = gaps() % 8; i < values.size(); i += 1 + gaps() % 15) {
          if (std::isfinite(values[i])) first_[(first + i) * size] ^= std::byte{1};
        }
      }
    });
  }

  void read(size_t bytes_of_each = buffer_bytes) {
    parallel_for(bytes_of_each, piece_bytes, [&](size_t begin, size_t end) {
      sink_ += HWY_DYNAMIC_DISPATCH(read_both)(first_ + begin, second_ + begin, end - begin);
    });
  }

  void write() {
    parallel_for(buffer_bytes, piece_bytes, [&](size_t begin, size_t end) {
      HWY_DYNAMIC_DISPATCH(write_past_cache)(first_ + begin, end - begin);
    });
  }

  void row(const std::string& name, int64_t elements, size_t bytes, const Work& work,
           const Work& baseline) const {
    if (!wanted(name)) return;
    BestTime ours;
    BestTime theirs;
    for (int i = 0; i < repeats; ++i) {
      ours.measure(work);
      theirs.measure(baseline);
    }
    const double gigabytes = static_cast<double>(bytes) / 1e9;
    fmt::print("{:<50}{:>9.2f}{:>7.1f}{:>15.1f}{:>7.0f}%{:>9.0f}%\n", name,
               static_cast<double>(elements) / 1e9 / ours.wall, gigabytes / ours.wall,
               gigabytes / theirs.wall, 100 * theirs.wall / ours.wall, 100 * theirs.cpu / ours.cpu);
  }

  std::string filter_;
  CheckerRegistry checkers_{"checker"};
  std::byte* first_ = huge_buffer();
  std::byte* second_ = huge_buffer();
  std::atomic<uint64_t> sink_ = 0;
};

void run_all(Bench& bench) {
  using enum DType;
  const auto common = {float32, float16, bfloat16};
  const Interval usual{-6, 6};
  for (const DType dtype : common) bench.compare(dtype);
  for (const DType dtype : common) bench.draw(dtype, "uniform", usual);

  for (const DType dtype : common) bench.compare(dtype, "half NaN", Interval{NAN, NAN});
  // Near zero, one place of float16 exceeds the limit, so only this range avoids the regions.
  bench.compare(float16, "away from zero", Interval{0.5, 6});
  bench.compare(float16, "all tiny", Interval{0, 1e-4});
  for (const DType dtype : common) bench.compare(dtype, "by allclose", usual, "allclose");
  for (const DType dtype : {float64, float8_e4m3fn, int8, int64}) bench.compare(dtype);
  for (const int64_t dim : {0, 1}) bench.arg_max(dim);

  for (const DType dtype : common) bench.draw(dtype, "normal", usual, Distribution::normal);
  for (const DType dtype : common) {
    bench.draw(dtype, "stored as float64", usual, Distribution::uniform, true);
  }
  bench.draw(float16, "half NaN", Interval{NAN, NAN});
  bench.draw(float16, "constant", Interval{1, 1});
  for (const DType dtype : {float64, float8_e4m3fn}) bench.draw(dtype, "uniform", usual);
  for (const DType dtype : {boolean, int8, int16, int32, int64}) {
    bench.draw(dtype, "default range", DefaultRange{});
  }
  bench.draw(int8, "whole range", Interval{-128, 127});
  bench.draw(int64, "indices below 4096", Interval{0, 4095});
  bench.draw(int64, "within 2^50", Interval{-0x1p50, 0x1p50});
  for (const DType dtype : common) bench.round(dtype);
}

}  // namespace
}  // namespace kb

int main(int argc, char** argv) {
  kb::Bench bench(argc > 1 ? argv[1] : "");
  kb::run_all(bench);
}
#endif
