#include "pipeline/feedback.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "report/escape.hpp"
#include "report/field.hpp"
#include "report/public_view.hpp"
#include "report/wording.hpp"

namespace kb {
namespace {

// A prompt must fit a context, whatever a submission prints.
constexpr size_t most_problems_told = 30;
constexpr size_t most_causes_told = 8;
constexpr size_t most_cases_told = 40;
constexpr size_t longest_cause = 1500;
constexpr size_t longest_build_error = 6000;

std::string case_title(const Field& item) {
  const std::string attrs = item["attrs"].text();
  return fmt::format("case {}: {}{}{}", item["case_number"].scalar(),
                     shortened(item["inputs"].text(), 300), attrs.empty() ? "" : "; ",
                     shortened(attrs, 300));
}

std::string describe_problems(const std::vector<std::string>& problems) {
  if (problems.empty()) return {};
  std::string text = "The submission has these problems:\n\n";
  for (size_t i = 0; i < std::min(problems.size(), most_problems_told); ++i) {
    text += fmt::format("- {}\n",
                        printable(shortened(without_directories(problems[i]), longest_cause)));
  }
  if (problems.size() > most_problems_told) {
    text += fmt::format("- and {} more\n", problems.size() - most_problems_told);
  }
  return text + "\n";
}

/// Cases that failed alike share one message.
std::string describe_failures(const std::vector<Field>& cases) {
  std::vector<std::pair<std::string, std::string>> titles_by_cause;
  size_t told = 0;
  for (const Field& item : cases) {
    if (item["status"].text() == "success" || item["fault"].text() != "candidate") continue;
    if (++told > most_cases_told) break;
    const std::string cause = shortened(item["error_msg"].text(), longest_cause);
    auto group = std::ranges::find(titles_by_cause, cause, [](const auto& it) { return it.first; });
    if (group == titles_by_cause.end()) group = titles_by_cause.insert(group, {cause, ""});
    group->second += fmt::format("- {}\n", case_title(item));
  }
  std::string text;
  size_t causes = 0;
  for (const auto& [cause, titles] : titles_by_cause) {
    const std::string_view shown = ++causes <= most_causes_told ? cause : first_line(cause);
    text += fmt::format("Failed:\n{}{}\n\n", titles, trim(markdown_block(shown)));
  }
  return text;
}

std::string describe_times(const std::vector<Field>& cases) {
  std::string rows;
  size_t told = 0;
  for (const Field& item : cases) {
    const std::optional<double> time = item["elapsed_us"].positive();
    if (!time || ++told > most_cases_told) continue;
    const std::optional<double> bound = item["t_hw_us"].positive();
    rows += fmt::format("| {} | {} | {} | {} | {} |\n", case_title(item), time_text(time),
                        time_text(item["baseline_perf_us"].positive()), time_text(bound),
                        speedup_text(bound ? std::optional(*time / *bound) : std::nullopt));
  }
  if (rows.empty()) return {};
  return "| Passed | Your time | Baseline | Hardware bound | Time over bound |\n"
         "|---|---|---|---|---|\n" +
         rows + "\n";
}

std::string describe_operator(const Field& view) {
  const Field result = view["operators"].items().at(0);
  if (const std::string error = result["compilation_error"].text(); !error.empty()) {
    return fmt::format("The build or the import failed:\n{}\n",
                       markdown_block(shortened(error, longest_build_error)));
  }
  const std::vector<Field> cases = result["cases"].items();
  std::string text = fmt::format("{} of {} passed.", result["passed_cases"].scalar(),
                                 counted(cases.size(), "case"));
  if (const auto lost = result["skipped_cases"].integer().value_or(0); lost > 0) {
    text += fmt::format(" {} could not be judged, through no fault of the submission.", lost);
  }
  if (const auto score = view["overall_score"].number()) {
    text += fmt::format(" The score is {}.", fixed_text(score, 1));
  }
  return text + "\n\n" + describe_failures(cases) + describe_times(cases);
}

}  // namespace

std::string describe_results(const std::vector<std::string>& problems, const Json& report) {
  std::string text = describe_problems(problems);
  if (!report.is_null()) {
    const Json view = public_view(report);
    text += describe_operator(Field(view));
  }
  return std::string(trim(text)) + "\n";
}

}  // namespace kb
