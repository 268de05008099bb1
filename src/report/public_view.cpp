#include "report/public_view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <initializer_list>

#include "report/field.hpp"
#include "report/findings.hpp"
#include "report/wording.hpp"

namespace kb {
namespace {

constexpr const char* operators_only = "the cause is shown only to whoever runs the judge";
constexpr const char* hidden_cause = "nothing more is told of a hidden case";

/// What is not named is withheld, so a field that is added later cannot leak.
Json only_keys(const Json& object, std::initializer_list<const char*> keys) {
  Json kept = Json::object();
  for (const char* key : keys) {
    if (object.contains(key)) kept[key] = object[key];
  }
  return kept;
}

void withhold(Json& object, const char* key, const char* replacement) {
  if (Field(object)[key].present()) object[key] = replacement;
}

void strip_directories(Json& value) {
  if (value.is_string()) {
    const auto& text = value.get_ref<const std::string&>();
    if (text.find('/') != std::string::npos) value = without_directories(text);
  } else if (value.is_structured()) {
    for (Json& item : value) strip_directories(item);
  }
}

/// A checker's own words quote errors, from which a chosen output recovers an expected value.
std::string mismatch_text(const Field& output) {
  const int64_t wrong = output["mismatch_count"].integer().value_or(0);
  if (wrong == 0) return "the values are wrong, or not accurate enough on average";
  const bool has_nan = output["error_msg"].text().find("is NaN") != std::string::npos;
  return fmt::format("{} of {} values are wrong{}", wrong, output["total_count"].scalar(),
                     has_nan ? " (NaN)" : "");
}

Json public_accuracy(const Json& accuracy) {
  Json kept = only_keys(accuracy, {"passed", "threshold"});
  kept["error_msg"] = nullptr;
  kept["metadata"] = only_keys(accuracy.value("metadata", Json()),
                               {"checker_name", "total_count", "failure_type", "trial"});
  Json& outputs = kept["output_results"] = Json::array();
  for (const Json& output : accuracy.value("output_results", Json())) {
    Json shown = only_keys(
        output, {"index", "name", "dtype", "dtype_category", "passed", "total_count", "threshold"});
    const Field field(output);
    const bool passed = field["passed"].scalar() == "true";
    shown["error_msg"] = passed ? Json() : Json(mismatch_text(field));
    if (!passed) shown.update(only_keys(output, {"mismatch_count"}));
    outputs.push_back(std::move(shown));
    if (!passed && kept["error_msg"].is_null()) {
      kept["error_msg"] = fmt::format("output {}: {}", field["name"].text(), mismatch_text(field));
    }
  }
  return kept;
}

Json hidden_outcome(const Json& item) {
  Json kept = only_keys(item, {"status", "failure_type", "fault", "rel_path", "operator"});
  const Field field(item);
  kept["case_id"] = "hidden";
  kept["hidden"] = true;
  kept["error_msg"] = field["status"].text() == "success" ? Json() : Json(hidden_cause);
  kept["performance_error_msg"] =
      field["performance_error_msg"].present() ? Json(hidden_cause) : Json();
  return kept;
}

void reduce_operators(Json& parent, bool hidden) {
  if (Field(parent)["operators"].items().empty()) return;
  for (Json& record : parent["operators"]) {
    for (const char* key : {"task_error", "subprocess_failure_reason", "score_error"}) {
      withhold(record, key, operators_only);
    }
    if (Field(record)["cases"].items().empty()) continue;
    const std::string task = Field(record)["rel_path"].text();
    Json& cases = record["cases"];
    for (Json& item : cases) item = hidden ? hidden_outcome(item) : public_case(item);
    if (!hidden) continue;
    // In their own order, the outcomes would carry a message from the candidate about each case.
    std::ranges::sort(cases.get_ref<Json::array_t&>(), {},
                      [](const Json& item) { return to_text(item); });
    size_t number = 0;
    for (Json& item : cases) item["case_id"] = fmt::format("{}_hidden{}", task, ++number);
  }
}

Json public_warnings(const Field& warnings) {
  Json kept = Json::array();
  size_t withheld = 0;
  for (const std::string& warning : warnings.texts()) {
    if (warning.starts_with("the submission does not export ")) {
      kept.push_back(warning);
    } else {
      ++withheld;
    }
  }
  if (withheld > 0) kept.push_back(counted(withheld, "warning") + " for whoever runs the judge");
  return kept;
}

bool begins_path(std::string_view before) {
  constexpr std::string_view openers = " \t\n\r\"'`([<=,:;";
  return before.empty() || openers.find(before.back()) != std::string_view::npos ||
         before.ends_with("-I") || before.ends_with("-L") || before.ends_with("‘");
}

/// Between quotes, as in a traceback, a path may hold spaces.
std::string_view path_at(std::string_view text, size_t start) {
  const char opener = start == 0 ? ' ' : text[start - 1];
  const bool quoted = opener == '"' || opener == '\'';
  return text.substr(start,
                     text.find_first_of(quoted ? "\"'\n" : " \t\n\r\"'`)]>,:;", start) - start);
}

}  // namespace

std::string without_directories(std::string_view text) {
  std::string result;
  for (size_t at = 0; at < text.size();) {
    const std::string_view path =
        text[at] == '/' && begins_path(text.substr(0, at)) ? path_at(text, at) : "";
    // A division, a comment and an address have no name between their first two slashes.
    const size_t second = path.find('/', 1);
    if (second == std::string_view::npos || second == 1 || path[1] == '*') {
      result += path.empty() ? text.substr(at, 1) : path;
      at += std::max<size_t>(path.size(), 1);
      continue;
    }
    size_t kept = path.rfind('/');
    for (const char* own : {"/cann_bench/", "/csrc/"}) kept = std::min(kept, path.rfind(own));
    result.append("...").append(path.substr(kept));
    at += path.size();
  }
  return result;
}

Json public_case(const Json& item) {
  const Field field(item);
  if (field["hidden"].scalar() == "true") return hidden_outcome(item);
  Json shown = item;
  if (field["accuracy"].present()) shown["accuracy"] = public_accuracy(item["accuracy"]);
  if (!blames_candidate(field["fault"].text())) {
    withhold(shown, "error_msg", operators_only);
  } else if (field["failure_type"].text() == "precision_mismatch") {
    const std::string cause = Field(shown)["accuracy"]["error_msg"].text();
    shown["error_msg"] = cause.empty() ? "the values are wrong" : cause;
  }
  withhold(shown, "performance_error_msg", operators_only);
  if (field["perf_recheck"].present()) withhold(shown["perf_recheck"], "error_msg", operators_only);
  strip_directories(shown);
  return shown;
}

Json public_view(const Json& report) {
  const Field root(report);
  Json view = report;
  view["submission"] = nullptr;
  view["warnings"] = public_warnings(root["warnings"]);
  reduce_operators(view, false);
  if (root["hidden"].present()) reduce_operators(view["hidden"], true);
  strip_directories(view);
  // The labels are the submitter's own, and a model may well be named by a path.
  if (root["setup_info"]["metadata"].present()) {
    view["setup_info"]["metadata"] = report["setup_info"]["metadata"];
  }
  return view;
}

}  // namespace kb
