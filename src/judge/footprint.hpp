#pragma once

#include "suite/spec.hpp"
#include "worker/arguments.hpp"

namespace kb {

/// Estimates the memory that all our processes need for a case, before it is allocated.
///
/// The copies of inputs and outputs are certain, and a case is refused only for those. What a
/// golden or a kernel takes while it works is guessed.
class Footprint {
 public:
  struct Usage {
    /// Whether the truth is computed in float64.
    bool widened = true;
    bool timed = false;
  };

  Footprint() = default;
  /// Guesses that the truth is widened, and that the outputs are as large as the largest input.
  explicit Footprint(const CaseSpec& spec);
  /// The outputs are still to be added.
  Footprint(const Arguments& inputs, Usage usage);

  void add_output(DType dtype, const Shape& shape);
  void add_bytes(double bytes) { certain_ += bytes; }

  /// With the guesses.
  double bytes() const { return certain_ + guessed_; }
  bool fits(size_t memory_bytes) const { return bytes() <= static_cast<double>(memory_bytes); }

  /// Throws the harness's CaseError if the case cannot fit.
  void require(size_t memory_bytes) const;

 private:
  double truth_bytes(DType dtype, const Shape& shape) const;

  Usage usage_;
  double certain_ = 0;
  double guessed_ = 0;
};

}  // namespace kb
