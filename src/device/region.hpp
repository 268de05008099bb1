#pragma once

#include <cstdint>
#include <vector>

namespace kb {

/// The bytes of a storage that a strided view covers, each once.
class Region {
 public:
  struct Axis {
    int64_t stride = 0;
    int64_t extent = 0;
    bool operator==(const Axis&) const = default;
  };

  /// In bytes; an element is one more axis, of stride 1. Of a view that overlaps itself
  /// irregularly, a part is taken.
  Region(int64_t offset, std::vector<Axis> axes);

  double bytes() const { return bytes_; }

  /// False means that they share no byte. True is only a possibility.
  bool may_overlap(const Region& other) const;

  bool operator==(const Region&) const = default;

 private:
  /// From the first byte to just past the last, over the axes that `period` does not divide.
  int64_t width(int64_t period) const;
  bool interleaves(const Region& other, int64_t period) const;

  int64_t begin_;
  int64_t end_;
  double bytes_ = 1;
  std::vector<Axis> axes_;
};

/// A lower bound on the bytes of one storage whose content matters, kept while a trace is walked
/// from its end to its start.
class Demand {
 public:
  /// `share` of `region` is read. Which of its bytes is unknown.
  void read(const Region& region, double share);

  /// The earlier content of `share` of `region` is lost.
  void overwrite(const Region& region, double share);

  double bytes() const;

  /// The least share of `region` that matters, in a storage of `storage_bytes`.
  double share_of(const Region& region, double storage_bytes) const;

 private:
  struct Part {
    Region region;
    double bytes;
  };

  static double bytes_near(const std::vector<Part>& parts, const Region& region);

  /// These are disjoint, so they add up.
  std::vector<Part> reads_;
  std::vector<Part> losses_;
};

}  // namespace kb
