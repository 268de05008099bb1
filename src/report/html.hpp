#pragma once

// The parts of the HTML page. Their class names are those of web/report.css.

#include <string>

#include "report/view.hpp"

namespace kb {

/// The whole page. `description` is the suite's, as fill_description() gives it, or empty.
std::string html_page(const ReportView& view, const std::string& description);

/// Empty if nothing failed.
std::string html_failures(const ReportView& view);

std::string html_scores(const ReportView& view);

std::string html_cases(const ReportView& view);

/// `share` as a CSS percentage, kept within 0 and 100.
std::string css_percent(double share);

/// A piece of a bar, as wide as `part` is of `whole`.
std::string html_fill(std::string_view css_class, double part, double whole);

/// The class of a verdict's label: red for the candidate's failures, amber for others'.
const char* html_tone(std::string_view fault);

}  // namespace kb
