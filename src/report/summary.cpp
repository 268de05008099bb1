#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "report/escape.hpp"
#include "report/findings.hpp"
#include "report/metrics.hpp"
#include "report/report.hpp"
#include "report/wording.hpp"

namespace kb {
namespace {

// The summary should fit a screen or two; the files have the rest.
constexpr size_t summary_problems = 8;
constexpr size_t summary_problems_per_operator = 2;
constexpr size_t summary_detail_lines = 6;
// Enough for the end of a build's log, whose last lines tell most.
constexpr size_t summary_diagnostic_lines = 45;
constexpr size_t summary_line_length = 600;
constexpr size_t summary_name_length = 40;

/// The values are SGR codes.
enum class Ink { plain = 0, bold = 1, red = 31, yellow = 33 };

class Console {
 public:
  explicit Console(bool colour) : colour_(colour) {}

  /// `text` stays one line, whatever it holds.
  void line(std::string_view text = "", Ink ink = Ink::plain) {
    std::string shown = printable(shortened(text, summary_line_length));
    std::ranges::replace(shown, '\n', ' ');
    const bool inked = colour_ && ink != Ink::plain;
    text_ +=
        inked ? fmt::format("\x1b[{}m{}\x1b[0m\n", static_cast<int>(ink), shown) : shown + '\n';
  }

  const std::string& text() const { return text_; }

 private:
  bool colour_;
  std::string text_;
};

void print_build_errors(const ReportView& view, Console& console) {
  size_t budget = summary_diagnostic_lines;
  for (const BuildError& error : build_errors(view)) {
    if (budget == 0) break;
    console.line("The build failed for " + join(error.operators), Ink::red);
    for (const std::string_view line : split(trim(error.diagnostics), '\n')) {
      if (budget == 0) break;
      console.line(--budget ? fmt::format("  {}", line) : "  The report has the rest.");
    }
    if (error.diagnostics.find("build.sh") != std::string::npos) {
      console.line("  The whole log is _compile.log in the submission.");
    }
    console.line();
  }
}

void print_problem(const OperatorView& parent, const Problem& problem, Console& console) {
  console.line(fmt::format("{}, {}: {}", parent.name, problem.where(), problem.label()),
               blames_candidate(problem.fault) ? Ink::red : Ink::yellow);
  console.line("  " + problem.cause);
  std::vector<std::string_view> lines = split(problem.detail, '\n');
  std::erase_if(lines, [](std::string_view line) { return trim(line).empty(); });
  lines.resize(std::min(lines.size(), summary_detail_lines));
  for (const std::string_view line : lines) console.line(fmt::format("  {}", line));
  for (const WorstView& worst : problem.worst) {
    console.line(fmt::format("  worst element: {}{} is {}, expected {}", worst.output, worst.index,
                             worst.actual, worst.expected));
  }
}

/// The report does not know all flags of the run, such as --task-dir.
void print_repro_hint(const ReportView& view, Console& console) {
  for (const OperatorView& parent : view.operators) {
    const auto open = std::span(parent.cases).first(parent.totals.cases);
    const auto failed = std::ranges::find(open, CaseStatus::failed, &CaseView::status);
    if (failed == open.end()) continue;
    console.line(
        fmt::format("To debug: kernel-bench repro --operator {} --case-id {}, with this "
                    "run's --source-dir, --task-dir and --bench-name",
                    parent.id, failed->number));
    return;
  }
}

void print_problems(const ReportView& view, Console& console) {
  size_t shown = 0;
  size_t left_out = 0;
  for (const OperatorView& item : view.operators) {
    const std::vector<Problem> problems = problems_of(item);
    const size_t count =
        std::min({problems.size(), summary_problems_per_operator, summary_problems - shown});
    for (size_t i = 0; i < count; ++i) print_problem(item, problems[i], console);
    shown += count;
    left_out += problems.size() - count;
  }
  if (left_out) console.line(fmt::format("The report has {}.", counted(left_out, "more failure")));
  print_repro_hint(view, console);
  if (shown) console.line();
}

void print_table(const ReportView& view, Console& console) {
  ScoreTable table = score_and_metric_table(view);
  table.rows.insert(table.rows.begin(), {.cells = table.header});
  std::vector<size_t> widths(table.header.size());
  for (ScoreRow& row : table.rows) {
    row.cells[0] =
        shortened(printable((row.position ? "  " : "") + row.cells[0]), summary_name_length);
    for (size_t i = 0; i < widths.size(); ++i) {
      widths[i] = std::max(widths[i], character_count(row.cells[i]));
    }
  }
  for (const ScoreRow& row : table.rows) {
    std::string line = fmt::format("{:<{}}", row.cells[0], widths[0]);
    for (size_t i = 1; i < widths.size(); ++i) {
      line += fmt::format("  {:>{}}", row.cells[i], widths[i]);
    }
    const bool clean = !row.position || (row.totals->passed() == row.totals->cases &&
                                         row.hidden->passed() == row.hidden->cases);
    console.line(line, !row.position ? Ink::bold : clean ? Ink::plain : Ink::red);
  }
}

}  // namespace

std::string render_summary(const Json& report, bool colour) {
  const ReportView view = view_of(report);
  Console console(colour);
  print_build_errors(view, console);
  print_problems(view, console);
  print_table(view, console);
  console.line();
  for (const std::string& line : headline_of(view)) console.line(line, Ink::bold);
  for (const std::string& line : metric_headlines(view)) console.line(line, Ink::bold);
  for (const Notice& notice : notices_of(view)) {
    console.line((notice.warning ? "Warning: " : "Note: ") + notice.text,
                 notice.warning ? Ink::yellow : Ink::plain);
  }
  return console.text();
}

}  // namespace kb
