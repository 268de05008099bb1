#pragma once

// The memory that the rows work on, and how a row is timed and printed.

#include <fmt/format.h>
#include <fnmatch.h>
#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <chrono>
#include <cmath>
#include <cstring>
#include <ctime>
#include <functional>
#include <string>
#include <vector>

#include "base/error.hpp"

namespace kb {

/// Several times any cache that one process gets.
inline constexpr size_t buffer_bytes = size_t{256} << 20;

/// Lives as long as the program.
inline std::byte* huge_buffer() {
  void* memory =
      mmap(nullptr, buffer_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw_errno("map a buffer");
  if (madvise(memory, buffer_bytes, MADV_HUGEPAGE) != 0) throw_errno("ask for huge pages");
  return static_cast<std::byte*>(std::memset(memory, 1, buffer_bytes));
}

/// Does something to a tensor of `count` elements that starts at element `first` of the buffers.
using Step = std::function<void(size_t first, size_t count)>;

class Table {
 public:
  /// No multiple of a vector's lanes.
  static constexpr size_t small_count = 1000;
  static constexpr size_t list_length = 1000;

  explicit Table(const std::string& filter) : pattern_("*@(" + filter + ")*") {
    fmt::print("{:<56}{:^35}{:^18}\n", "", "one large tensor", "each of a list");
    fmt::print("{:<56}{:>9}{:>9}{:>8}{:>9}{:>9}{:>9}\n", "", "G elem/s", "least ms", "ratio",
               "per core", "µs", "least µs");
  }

  bool wants(const std::string& name) const {
    return fnmatch(pattern_.c_str(), name.c_str(), FNM_EXTMATCH) == 0;
  }

  /// Times `work` and the `unavoidable` part of it on one tensor of `count` elements and, if
  /// `also_small`, on a list of small ones.
  void row(const std::string& name, size_t count, const Step& work, const Step& unavoidable,
           bool also_small = true) {
    const auto [ours, least] = race([&](const Step& step) { step(0, count); }, work, unavoidable);
    const double ratio = ours.wall / least.wall;
    fmt::print("{:<56}{:>9.2f}{:>9.1f}{:>8.2f}{:>9.2f}", name,
               static_cast<double>(count) / 1e9 / ours.wall, 1e3 * least.wall, ratio,
               ours.cpu / least.cpu);
    ratios_.push_back(ratio);
    if (also_small) {
      const auto [each, least_each] = race(on_a_list, work, unavoidable);
      fmt::print("{:>9.2f}{:>9.2f}", 1e6 * each.wall / list_length,
                 1e6 * least_each.wall / list_length);
    }
    fmt::print("\n");
  }

  void sum_up() {
    if (ratios_.empty()) return;
    std::ranges::sort(ratios_);
    fmt::print("\n{} of {} ratios are at most 2; the median is {:.2f} and the largest {:.2f}\n",
               std::ranges::upper_bound(ratios_, 2.0) - ratios_.begin(), ratios_.size(),
               ratios_[ratios_.size() / 2], ratios_.back());
  }

 private:
  static constexpr int repeats = 3;

  struct BestTime {
    double wall = HUGE_VAL;
    double cpu = HUGE_VAL;

    void measure(const std::function<void()>& work) {
      const auto start = std::chrono::steady_clock::now();
      const std::clock_t cpu_start = std::clock();
      work();
      cpu = std::min(cpu, static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC);
      const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
      wall = std::min(wall, elapsed.count());
    }
  };

  /// Its tensors start on cache lines, as the judge's do.
  static void on_a_list(const Step& step) {
    for (size_t i = 0; i < list_length; ++i) step(i * std::bit_ceil(small_count), small_count);
  }

  static std::pair<BestTime, BestTime> race(const std::function<void(const Step&)>& apply,
                                            const Step& one, const Step& other) {
    std::pair<BestTime, BestTime> times;
    for (int i = 0; i < repeats; ++i) {
      times.first.measure([&] { apply(one); });
      times.second.measure([&] { apply(other); });
    }
    return times;
  }

  std::string pattern_;
  std::vector<double> ratios_;
};

}  // namespace kb
