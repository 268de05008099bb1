#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <vector>

#include "base/parallel.hpp"

namespace kb {

/// A pass over the positions of a tensor, on all cores. A `Tally` sums up a run of positions, and
/// has `merge`. Tallies are merged in order, so the total does not depend on the threads.
template <class Tally>
class Scan {
 public:
  using Measure = std::function<Tally(size_t begin, size_t end)>;

  Scan(size_t count, Measure measure)
      : count_(count), measure_(std::move(measure)), pieces_((count + piece - 1) / piece) {
    parallel_for(count, piece,
                 [&](size_t begin, size_t end) { pieces_[begin / piece] = measure_(begin, end); });
    for (const Tally& tally : pieces_) total_.merge(tally);
  }

  const Tally& total() const { return total_; }

  /// The first position with the highest score, where a run scores as its highest position does.
  /// Found by bisection, so that the hot loops need not track positions. `count` must not be 0.
  size_t locate(const std::function<double(const Tally&)>& score) const {
    const auto best = std::ranges::max_element(pieces_, {}, score);
    size_t begin = static_cast<size_t>(best - pieces_.begin()) * piece;
    size_t end = std::min(begin + piece, count_);
    while (end - begin > 1) {
      const size_t middle = begin + (end - begin) / 2;
      if (score(measure_(middle, end)) > score(measure_(begin, middle))) {
        begin = middle;
      } else {
        end = middle;
      }
    }
    return begin;
  }

 private:
  static constexpr size_t piece = size_t{1} << 18;

  size_t count_;
  Measure measure_;
  std::vector<Tally> pieces_;
  Tally total_;
};

}  // namespace kb
