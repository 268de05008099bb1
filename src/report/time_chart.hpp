#pragma once

#include <string>
#include <string_view>

#include "report/view.hpp"

namespace kb {

/// Draws the cases of one operator on one logarithmic axis. Times are relative to each case's
/// baseline: the cases of an operator span several decades, which would dwarf what matters here.
class TimeChart {
 public:
  static constexpr std::string_view legend =
      R"(<p class="legend muted"><span><i class="bound"></i>hardware bound</span>)"
      R"(<span><i class="baseline"></i>baseline</span>)"
      R"(<span><i class="time faster"></i><i class="time slower"></i>time: faster, slower</span>)"
      R"(<span><i class="spread"></i>spread (interquartile range)</span><span>log scale</span></p>)";

  explicit TimeChart(const OperatorView& view);

  /// The number of intervals between grid lines.
  int steps() const { return steps_; }

  std::string axis() const;

  /// Empty for a case without a time, or with nothing to set it against.
  std::string row(const CaseView& view) const;

 private:
  /// The power of ten at the left end.
  int first_ = 0;
  int decades_per_step_ = 1;
  int steps_ = 1;
};

}  // namespace kb
