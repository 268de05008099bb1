#include "report/public_view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <initializer_list>
#include <map>

#include "report/field.hpp"
#include "report/findings.hpp"
#include "report/wording.hpp"

namespace kb {
namespace {

constexpr const char* operators_only = "the cause is shown only to whoever runs the judge";
constexpr const char* hidden_cause = "nothing more is told of a hidden case";

/// An object that outgrows its room copies all its members.
constexpr size_t most_added_keys = 4;

/// What is not named is withheld, so a field that is added later cannot leak.
Json only_keys(const Json& object, std::initializer_list<const char*> keys) {
  Json::object_t kept;
  kept.reserve(keys.size() + most_added_keys);
  for (const std::string_view key : keys) {
    if (const auto found = object.find(key); found != object.end()) kept.emplace_back(key, *found);
  }
  return kept;
}

const Json& member_of(const Json& object, std::string_view key) {
  static const Json absent;
  const auto found = object.find(key);
  return found == object.end() ? absent : *found;
}

void withhold(Json& object, const char* key, const char* replacement) {
  if (Field(object)[key].present()) object[key] = replacement;
}

void strip_directories(Json& value) {
  if (value.is_string()) {
    auto& text = value.get_ref<std::string&>();
    if (text.find('/') != text.rfind('/')) text = without_directories(text);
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
  kept["metadata"] = only_keys(member_of(accuracy, "metadata"),
                               {"checker_name", "total_count", "failure_type", "trial"});
  Json& outputs = kept["output_results"] = Json::array();
  for (const Json& output : member_of(accuracy, "output_results")) {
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

/// All but the directories.
void reduce_case(Json& item) {
  const Field field(item);
  if (field["hidden"].scalar() == "true") {
    item = hidden_outcome(item);
    return;
  }
  if (field["accuracy"].present()) item["accuracy"] = public_accuracy(item["accuracy"]);
  if (!blames_candidate(field["fault"].text())) {
    withhold(item, "error_msg", operators_only);
  } else if (field["failure_type"].text() == "precision_mismatch") {
    const std::string cause = field["accuracy"]["error_msg"].text();
    item["error_msg"] = cause.empty() ? "the values are wrong" : cause;
  }
  withhold(item, "performance_error_msg", operators_only);
  if (field["perf_recheck"].present()) withhold(item["perf_recheck"], "error_msg", operators_only);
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
    if (!hidden) {
      std::ranges::for_each(cases, reduce_case);
      continue;
    }
    // In their own order, the outcomes would carry a message from the candidate about each case.
    std::multimap<std::string, Json> outcomes;
    for (const Json& item : cases) {
      const Json outcome = hidden_outcome(item);
      outcomes.emplace(to_text(outcome), outcome);
    }
    cases.clear();
    for (auto& [text, outcome] : outcomes) {
      outcome["case_id"] = fmt::format("{}_hidden{}", task, cases.size() + 1);
      cases.push_back(std::move(outcome));
    }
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
  const bool quoted = start > 0 && (text[start - 1] == '"' || text[start - 1] == '\'');
  const std::string_view enders = quoted ? "\"'\n" : " \t\n\r\"'`)]>,:;";
  const auto ends_path = [&](char letter) {
    return letter < 'a' && enders.find(letter) != std::string_view::npos;
  };
  text.remove_prefix(start);
  return {text.begin(), std::ranges::find_if(text, ends_path)};
}

}  // namespace

std::string without_directories(std::string_view text) {
  std::string result;
  size_t unwritten = 0;
  for (size_t at = 0; (at = text.find('/', at)) != std::string_view::npos;) {
    const std::string_view path = begins_path(text.substr(0, at)) ? path_at(text, at) : "/";
    // A division, a comment and an address have no name between their first two slashes.
    const size_t second = path.find('/', 1);
    if (second != std::string_view::npos && second != 1 && path[1] != '*') {
      size_t kept = path.rfind('/');
      for (const std::string_view own : {"/cann_bench/", "/csrc/"}) {
        if (path.find(own) != std::string_view::npos) kept = std::min(kept, path.rfind(own));
      }
      result.append(text.substr(unwritten, at - unwritten)).append("...");
      unwritten = at + kept;
    }
    at += path.size();
  }
  result.append(text.substr(unwritten));
  return result;
}

Json public_case(Json item) {
  reduce_case(item);
  strip_directories(item);
  return item;
}

Json public_view(Json report) {
  const Field root(report);
  // The labels are the submitter's own, and a model may well be named by a path.
  const bool has_labels = root["setup_info"]["metadata"].present();
  Json labels = has_labels ? report["setup_info"]["metadata"] : Json();
  report["submission"] = nullptr;
  report["warnings"] = public_warnings(root["warnings"]);
  reduce_operators(report, false);
  if (root["hidden"].present()) reduce_operators(report["hidden"], true);
  strip_directories(report);
  if (has_labels) report["setup_info"]["metadata"] = std::move(labels);
  return report;
}

}  // namespace kb
