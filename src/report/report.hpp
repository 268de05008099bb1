#pragma once

#include <string>

#include "base/files.hpp"
#include "base/json.hpp"
#include "judge/record.hpp"
#include "scoring/scheme.hpp"

namespace kb {

inline constexpr int report_format_version = 1;

/// Scores a run and lays it out as the JSON report, from which the other forms are rendered.
Json make_report(const RunRecord& whole, const std::string& eval_code,
                 const std::string& scheme_name, const ScoringScheme& scheme);

/// Reads a report of ours or of upstream's. Throws InputError, naming the file and the cause.
Json read_report(const fs::path& file);

std::string render_markdown(const Json& report);

/// One self-contained page. `description` is a template file that describes the suite, or empty.
/// Throws InputError for a template that cannot be used.
std::string render_html(const Json& report, const fs::path& description);

/// For CI systems: a suite for each operator, and a test for each case.
std::string render_junit(Json report);

/// Writes `stem` with the extensions .md and .html. Throws std::system_error, or before it writes
/// anything, as render_html() does.
void write_pages(const Json& report, const std::string& stem, const fs::path& description);

/// Writes `stem` with the extension .json, and then those two.
void write_reports(const Json& report, const std::string& stem, const fs::path& description);

/// The closing table and totals, for a terminal or a pipe.
std::string render_summary(const Json& report, bool colour);

/// 0 if every case passed, 3 after any fault of a task or the harness, otherwise 1.
int exit_status(const Json& report);

}  // namespace kb
