#pragma once

#include "suite/spec.hpp"

namespace kb {

/// Estimates the memory that all our processes need for a case, before any is allocated.
class Footprint {
 public:
  Footprint() = default;
  /// Takes the outputs to be as large as the largest input.
  explicit Footprint(const CaseSpec& spec);

  void add_output(DType dtype, const Shape& shape);

  double bytes() const { return bytes_; }
  bool fits(size_t memory_bytes) const { return bytes_ <= static_cast<double>(memory_bytes); }

  /// Throws the harness's CaseError unless it fits.
  void require(size_t memory_bytes) const;

 private:
  double bytes_ = 0;
};

}  // namespace kb
