#include "plugin/part_fields.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "suite/spec_fields.hpp"

namespace kb {
namespace {

// In the order of Outcome.
constexpr auto outcome_names =
    std::to_array<std::string_view>({"passed", "wrong", "broken", "lost"});

constexpr auto bench_texts = std::to_array<std::pair<const char*, std::string BenchConfig::*>>({
    {"description", &BenchConfig::description},
    {"task_loader", &BenchConfig::task_loader},
    {"case_loader", &BenchConfig::case_loader},
    {"golden_loader", &BenchConfig::golden_loader},
    {"operator_matcher", &BenchConfig::matcher},
    {"checker", &BenchConfig::checker},
    {"scoring_scheme", &BenchConfig::scoring_scheme},
    {"torch_op_guard_mode", &BenchConfig::guard_mode},
});

/// `usual` for None and for an empty string.
std::string text_or(const Json& fields, const char* name, const std::string& usual) {
  const Json& value = fields.at(name);
  if (value.is_null()) return usual;
  if (!value.is_string()) throw InputError("{} must be a string, not {}", name, to_text(value));
  const std::string text = value;
  return text.empty() ? usual : text;
}

}  // namespace

BenchConfig bench_from_fields(const Json& fields) {
  const Json& caps = fields.at("caps_baseline");
  if (!caps.is_boolean()) throw InputError("caps_baseline must be a bool, not {}", to_text(caps));
  const Json& paths = fields.at("submission_paths");
  if (!paths.is_array() || !std::ranges::all_of(paths, &Json::is_string)) {
    throw InputError("submission_paths must be a list of strings, not {}", to_text(paths));
  }
  BenchConfig bench{.caps_baseline = caps, .submission_paths = paths};
  for (const auto& [name, member] : bench_texts)
    bench.*member = text_or(fields, name, bench.*member);
  bench.task_dir = text_or(fields, "default_tasks_root", bench.task_dir);
  const std::string precision =
      text_or(fields, "golden_precision", name_of(bench.golden_precision));
  if (!golden_precisions().contains(precision)) {
    throw InputError("golden_precision must be fp64_cpu, native_cpu or native_npu, not '{}'",
                     precision);
  }
  bench.golden_precision = golden_precisions().at(precision);
  if (bench.guard_mode != "block" && bench.guard_mode != "warn" && bench.guard_mode != "off") {
    throw InputError("torch_op_guard_mode must be block, warn or off, not '{}'", bench.guard_mode);
  }
  bench.thresholds = thresholds_from_fields(fields);
  return bench;
}

Json bench_fields(const BenchConfig& bench) {
  Json fields{{"default_tasks_root", bench.task_dir.string()},
              {"golden_precision", name_of(bench.golden_precision)},
              {"precision_thresholds", bench.thresholds},
              {"caps_baseline", bench.caps_baseline}};
  for (const auto& [name, member] : bench_texts) fields[name] = bench.*member;
  return fields;
}

std::optional<double> optional_number(const Json& value) {
  return value.is_number() ? std::optional(value.get<double>()) : std::nullopt;
}

CaseFacts facts_from_fields(const Json& fields) {
  const auto* outcome = std::ranges::find(outcome_names, fields.at("outcome").get<std::string>());
  if (outcome == outcome_names.end()) {
    throw InputError("outcome must be passed, wrong, broken or lost");
  }
  return {static_cast<Outcome>(outcome - outcome_names.begin()),
          optional_number(fields.at("elapsed_us")),
          optional_number(fields.at("baseline_us")),
          optional_number(fields.at("t_hw_us")),
          fields.at("case_id"),
          optional_number(fields.value("score", Json()))};
}

Json facts_fields(const CaseFacts& facts) {
  return {{"outcome", outcome_names[static_cast<size_t>(facts.outcome)]},
          {"elapsed_us", or_null(facts.elapsed_us)},
          {"baseline_us", or_null(facts.baseline_us)},
          {"t_hw_us", or_null(facts.t_hw_us)},
          {"case_id", facts.id}};
}

OperatorScore score_from_fields(const Json& fields) {
  OperatorScore score{.total = fields.at("score")};
  for (const auto& [name, value] : fields.at("metrics").items()) {
    score.metrics.push_back({name, optional_number(value).value_or(std::nan(""))});
  }
  return score;
}

Json score_fields(const OperatorScore& score) {
  return {{"score", score.total}, {"metrics", metrics_json(score.metrics)}};
}

}  // namespace kb
