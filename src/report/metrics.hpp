#pragma once

// The figures that a scheme gives beside the score, as every form of the report shows them.

#include "report/score_table.hpp"

namespace kb {

/// As in "0.25", or a dash.
std::string metric_text(double value);

/// score_table(), with a column for each metric that is known for the whole run.
ScoreTable score_and_metric_table(const ReportView& view);

/// As in "fast_0 1, fast_1 0.5", and the same over whole levels and the suite where that differs.
/// Unescaped.
std::vector<std::string> metric_headlines(const ReportView& view);

}  // namespace kb
