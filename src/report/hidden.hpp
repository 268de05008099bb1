#pragma once

// What a report says of hidden cases, beyond what it says of any case.

#include <string>
#include <vector>

#include "judge/record.hpp"
#include "report/findings.hpp"

namespace kb {

RunRecord public_part(RunRecord run);

/// Leaves out the operators for which none could be drawn, since a score of 0 would look like a
/// gap.
RunRecord hidden_part(RunRecord run);

/// As in "Hidden cases: score 20.0 of 100, 0/3 passed".
std::string hidden_headline(const ReportView& view);

void add_hidden_notices(const ReportView& view, std::vector<Notice>& notices);

}  // namespace kb
