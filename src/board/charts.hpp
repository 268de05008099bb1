#pragma once

#include <span>
#include <string>
#include <vector>

#include "board/board.hpp"

namespace kb {

/// As many as the style sheet has colours.
inline constexpr size_t most_series = 6;

struct TrendSeries {
  std::string label_html;
  /// Oldest first.
  std::vector<Standing> runs;
};

/// Scores against time, with their intervals. Empty if no series has two runs with a date.
std::string trend_chart_html(const std::vector<TrendSeries>& all, bool with_hidden);

/// The latest of `runs`, at the size of a word.
std::string sparkline_html(const std::vector<Standing>& runs);

/// Public against hidden, for those of `standings` that have hidden cases.
std::string hidden_chart_html(const Board& board, std::span<const Standing> standings);

/// The leaders in each category, or in each operator of a narrower scope.
std::string strengths_html(const Board& board, const Scope& scope,
                           std::span<const Standing> standings);

}  // namespace kb
