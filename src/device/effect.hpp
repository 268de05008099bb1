#pragma once

// What one call must do if all of its results are needed. Every rule errs on the low side.

#include <map>
#include <string_view>
#include <vector>

#include "device/trace.hpp"

namespace kb {

struct Read {
  const Operand* operand = nullptr;
  double share = 1;
  /// Whether a part of the result needs at least that part of this read. Otherwise the part could
  /// miss it, as a slice of a concatenation misses a member.
  bool evenly = true;
};

/// A contraction. It reads its factors, which need no Read of their own.
struct Product {
  Read left;
  Read right;
  double operations = 0;
};

struct Effect {
  std::vector<Read> reads;
  std::vector<Product> products;
  double vector_operations = 0;
  /// The share of the result that the call masks or pads.
  double hidden = 0;
  /// Whether each result takes only a part of the work, so that the least needed one decides.
  bool separate_results = false;
};

/// An operator without a rule does nothing, since it might read only a little.
Effect effect_of(const TracedCall& call);

using Rules = std::map<std::string_view, Effect (*)(const TracedCall&)>;

Rules contraction_rules();
Rules window_rules();
Rules indexing_rules();

/// A share, which is 0 of nothing.
inline double ratio(double part, double whole) { return whole > 0 ? part / whole : 0; }

}  // namespace kb
