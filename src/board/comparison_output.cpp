#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "board/comparison.hpp"
#include "report/escape.hpp"
#include "report/wording.hpp"

namespace kb {
namespace {

constexpr int comparison_format_version = 1;
constexpr size_t most_lines_listed = 60;

std::string one_line(std::string_view text) { return printable(shortened(first_line(text), 200)); }

std::string percent_change(double ratio) {
  return fmt::format("{:+}%", std::lround(100 * (ratio - 1)));
}

std::string difference_text(const Difference& difference) {
  std::string text = difference.before.empty()
                         ? "mean time"
                         : one_line(difference.before) + " → " + one_line(difference.after);
  if (const auto& time = difference.time) {
    text += fmt::format(", {} (between {} and {})", percent_change(time->ratio),
                        percent_change(time->low), percent_change(time->high));
  }
  return text;
}

std::string differences_text(std::string_view title, std::vector<Difference> differences) {
  if (differences.empty()) return {};
  // Verdicts matter most, and the wider the scope of a time, the more it says.
  std::ranges::stable_sort(differences, {}, [](const Difference& it) {
    return std::tuple(it.kind == "time", it.scope != "run", it.scope != "operator");
  });
  const auto listed = std::span(differences).first(std::min(differences.size(), most_lines_listed));
  size_t width = 0;
  for (const Difference& it : listed) width = std::max(width, character_count(one_line(it.id)));
  std::string text = fmt::format("\n{}\n", title);
  for (const Difference& it : listed) {
    text += fmt::format("  {:<{}}  {}\n", one_line(it.id), width, difference_text(it));
  }
  if (const size_t rest = differences.size() - listed.size()) {
    text += fmt::format("  and {} more, which --json lists\n", rest);
  }
  return text;
}

std::string compared_run_text(std::string_view side, const ComparedRun& run) {
  return fmt::format("{}: {}, {} of {} passed{}\n", side, one_line(run.name), run.passed,
                     counted(run.cases, "case"),
                     run.score ? ", score " + fixed_text(run.score, 1) : "");
}

Json compared_run_json(const ComparedRun& run) {
  return {{"eval_code", run.name},
          {"overall_score", or_null(run.score)},
          {"passed_cases", run.passed},
          {"total_cases", run.cases}};
}

Json differences_json(const std::vector<Difference>& differences) {
  Json list = Json::array();
  for (const auto& [scope, id, kind, before, after, time] : differences) {
    list.push_back({{"scope", scope},
                    {"id", id},
                    {"kind", kind},
                    {"old", before.empty() ? Json() : Json(before)},
                    {"new", after.empty() ? Json() : Json(after)},
                    {"ratio", time ? Json(time->ratio) : Json()},
                    {"ratio_low", time ? Json(time->low) : Json()},
                    {"ratio_high", time ? Json(time->high) : Json()}});
  }
  return list;
}

}  // namespace

std::string comparison_text(const RunComparison& comparison) {
  // Of a thousand cases that have not changed, the few that seem to have moved most are listed.
  constexpr size_t most_undecided_cases = 5;
  std::vector<Difference> undecided = comparison.undecided;
  std::ranges::stable_sort(undecided, std::greater(), [](const Difference& it) {
    const TimeChange time = it.time.value_or(TimeChange());
    return std::pair(it.scope != "case", std::max(time.low, 1 / time.high));
  });
  const auto cases = static_cast<size_t>(std::ranges::count(undecided, "case", &Difference::scope));
  undecided.resize(undecided.size() - cases + std::min(cases, most_undecided_cases));

  std::string text = compared_run_text("Old", comparison.before) +
                     compared_run_text("New", comparison.after) +
                     differences_text("Regressions", comparison.regressions) +
                     differences_text("Gains", comparison.gains) +
                     differences_text("Lost to the task or the harness", comparison.lost) +
                     differences_text("Undecided: within the noise", undecided);
  if (cases > most_undecided_cases) {
    text += fmt::format("  and {}\n", counted(cases - most_undecided_cases, "more case"));
  }
  text += "\n";
  for (const std::string& note : comparison.notes) text += "Note: " + one_line(note) + ".\n";
  return text +
         fmt::format(
             "{}, {}, {} undecided{}\n", counted(comparison.regressions.size(), "regression"),
             counted(comparison.gains.size(), "gain"), comparison.undecided.size(),
             comparison.lost.empty() ? "" : fmt::format(", {} lost", comparison.lost.size()));
}

Json comparison_json(const RunComparison& comparison) {
  return {{"format_version", comparison_format_version},
          {"exit_status", comparison.exit_status()},
          {"old", compared_run_json(comparison.before)},
          {"new", compared_run_json(comparison.after)},
          {"regressions", differences_json(comparison.regressions)},
          {"gains", differences_json(comparison.gains)},
          {"lost", differences_json(comparison.lost)},
          {"undecided", differences_json(comparison.undecided)},
          {"notes", comparison.notes}};
}

}  // namespace kb
