#include "pipeline/round_result.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "pipeline/run_directory.hpp"
#include "report/field.hpp"
#include "report/wording.hpp"

namespace kb {
namespace {

constexpr auto round_stage_names =
    std::to_array<std::string_view>({"malformed", "build_failed", "judged"});

int64_t own_failures(const Field& part) {
  int64_t count = 0;
  for (const Field& result : part["operators"].items()) {
    for (const Field& item : result["cases"].items()) {
      count += item["status"].text() != "success" && item["fault"].text() == "candidate" ? 1 : 0;
    }
  }
  return count;
}

}  // namespace

bool RoundResult::is_better_than(const RoundResult& other) const {
  const auto merit = [](const RoundResult& it) {
    return std::tuple(it.passes(), it.stage, it.score.value_or(0), it.passed_cases);
  };
  return merit(*this) > merit(other);
}

RoundResult result_of_report(const Json& report) {
  const Field root(report);
  const bool built = root["result_stage"].text() != "compile_failed";
  return {.stage = built ? RoundResult::Stage::judged : RoundResult::Stage::build_failed,
          .passed_cases = root["passed_cases"].integer().value_or(0),
          .failed_cases = own_failures(root),
          .failed_hidden_cases = own_failures(root["hidden"]),
          .score = root["overall_score"].number(),
          .is_incomplete = root["summary"]["incomplete"].scalar() == "true" ||
                           root["hidden"]["summary"]["incomplete"].scalar() == "true"};
}

std::string describe(const RoundResult& result) {
  if (result.stage == RoundResult::Stage::malformed) return "no usable submission";
  if (result.stage == RoundResult::Stage::build_failed) return "the build failed";
  std::string text =
      fmt::format("{} of {} passed", result.passed_cases,
                  counted(static_cast<size_t>(result.passed_cases + result.failed_cases), "case"));
  if (result.failed_hidden_cases > 0)
    text += fmt::format(", {} hidden failed", result.failed_hidden_cases);
  if (result.score) text += ", score " + fixed_text(result.score, 1);
  return result.is_incomplete ? text + " (incomplete)" : text;
}

Json to_json(const RoundResult& result) {
  return {{"stage", round_stage_names.at(static_cast<size_t>(result.stage))},
          {"passed", result.passes()},
          {"passed_cases", result.passed_cases},
          {"failed_cases", result.failed_cases},
          {"failed_hidden_cases", result.failed_hidden_cases},
          {"score", or_null(result.score)},
          {"incomplete", result.is_incomplete}};
}

void store_result(const fs::path& round, const RoundResult& result) {
  write_durably(round / "result.json", to_text(to_json(result), 2) + "\n");
}

std::optional<RoundResult> stored_result(const fs::path& round) {
  const fs::path file = round / "result.json";
  if (!fs::exists(file)) return std::nullopt;
  const Json json = read_stored_json(file);
  const Field root(json);
  const auto stage = std::ranges::find(round_stage_names, root["stage"].text());
  if (stage == round_stage_names.end()) throw InputError("{} is damaged", file.string());
  return RoundResult{static_cast<RoundResult::Stage>(stage - round_stage_names.begin()),
                     root["passed_cases"].integer().value_or(0),
                     root["failed_cases"].integer().value_or(0),
                     root["failed_hidden_cases"].integer().value_or(0),
                     root["score"].number(),
                     root["incomplete"].scalar() == "true"};
}

}  // namespace kb
