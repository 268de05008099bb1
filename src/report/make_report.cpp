#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "report/case_json.hpp"
#include "report/hidden.hpp"
#include "report/report.hpp"
#include "report/wording.hpp"

namespace kb {
namespace {

/// Keeps the results of a run whose scheme, being a plugin's, throws.
class ForgivingScheme final : public ScoringScheme {
 public:
  explicit ForgivingScheme(const ScoringScheme& scheme) : scheme_(scheme) {}

  std::string description() const override { return scheme_.description(); }

  std::optional<double> score_case(const CaseFacts& facts) const override {
    return attempt([&] { return scheme_.score_case(facts); });
  }

  OperatorScore score_operator(std::span<const CaseFacts> cases, bool built) const override {
    return attempt([&] {
      OperatorScore score = scheme_.score_operator(cases, built);
      if (std::isfinite(score.total)) return score;
      throw InputError("the scheme's score is {}, not a finite number", score.total);
    });
  }

  const std::string& error() const { return error_; }

 private:
  template <typename Step>
  std::invoke_result_t<Step> attempt(const Step& step) const {
    try {
      if (error_.empty()) return step();
    } catch (const std::exception& error) {
      error_ = error.what();
    }
    return {};
  }

  const ScoringScheme& scheme_;
  mutable std::string error_;
};

struct ScoredOperator {
  Totals totals;
  Json json;
};

ScoredOperator score_and_lay_out(const OperatorRecord& record, const RunRecord& run,
                                 const ScoringScheme& given_scheme) {
  const ForgivingScheme scheme(given_scheme);
  Totals totals{.operators = 1};
  std::vector<CaseFacts> facts;
  Json cases = Json::array();
  double speedup_sum = 0;
  for (const CaseRecord& item : record.cases) {
    const auto ratio = speedup(facts.emplace_back(facts_of(item)));
    totals.add_case(status_of(item), ratio);
    speedup_sum += ratio.value_or(0);
    cases.push_back(case_json(item, record, run, scheme));
  }
  // A failed build scores nothing, whatever a plugin's scheme makes of it.
  if (run.built && record.compilation_error.empty()) {
    totals.score = scheme.score_operator(facts, true);
  }
  totals.unscored = scheme.error().empty() ? 0 : 1;
  return {
      totals,
      {{"rel_path", record.id},
       {"operator", record.name},
       {"level", record.level},
       {"category", record.category},
       {"target", text_or_null(record.target)},
       {"total_cases", totals.cases},
       {"passed_cases", totals.passed()},
       {"failed_cases", totals.count(CaseStatus::failed) + totals.count(CaseStatus::cascade)},
       {"skipped_cases", totals.count(CaseStatus::skipped)},
       {"compile_runtime_fail_cases",
        std::ranges::count(facts, Outcome::broken, &CaseFacts::outcome)},
       {"pass_rate", rate(totals.passed(), totals.cases)},
       {"avg_speedup", totals.speedups ? speedup_sum / static_cast<double>(totals.speedups) : 0},
       {"geomean_speedup", or_null(totals.geomean_speedup())},
       {"score", totals.score.total},
       {"compilation_score", totals.score.compilation},
       {"compile_runtime_score", totals.score.compilation},
       {"function_score", totals.score.function},
       {"performance_score", totals.score.performance},
       {"metrics", metrics_json(totals.score.metrics)},
       {"compilation_error", text_or_null(record.compilation_error)},
       {"task_error", text_or_null(record.task_error)},
       {"subprocess_failure_reason", nullptr},
       {"score_error_code", nullptr},
       {"score_error", text_or_null(scheme.error())},
       {"cases", std::move(cases)}}};
}

/// What the summary and each level have in common.
Json totals_json(const Totals& totals, double full_marks) {
  return {{"total_operators", totals.operators},
          {"total_cases", totals.cases},
          {"passed_cases", totals.passed()},
          {"failed_cases", totals.count(CaseStatus::failed)},
          {"cascade_cases", totals.count(CaseStatus::cascade) + totals.count(CaseStatus::skipped)},
          {"skipped_cases", totals.count(CaseStatus::skipped)},
          {"pass_rate", rate(totals.passed(), totals.cases)},
          {"genuine_pass_rate",
           rate(totals.passed(), totals.passed() + totals.count(CaseStatus::failed))},
          {"geomean_speedup", or_null(totals.geomean_speedup())},
          {"compilation_score", totals.score.compilation},
          {"function_score", totals.score.function},
          {"performance_score", totals.score.performance},
          {"metrics", metrics_json(totals.mean_metrics(totals.operators))},
          {"max_score", totals.out_of(full_marks)}};
}

Json score_if_timed(const Totals& totals, const RunRecord& run) {
  return run.timed ? Json(totals.score.total) : Json();
}

std::vector<std::string> incomplete_reasons(const RunRecord& run, const Totals& totals) {
  size_t unreadable = 0;
  size_t untimed = 0;
  for (const OperatorRecord& record : run.operators) {
    unreadable += !record.task_error.empty();
    for (const CaseRecord& item : record.cases) untimed += item.timing_failure.has_value();
  }
  std::vector<std::string> reasons;
  if (run.interrupted) reasons.emplace_back(interrupted_reason);
  if (unreadable) reasons.push_back(counted(unreadable, "task") + " could not be read");
  if (const size_t lost = totals.count(CaseStatus::skipped)) {
    reasons.push_back("a task or the harness lost " + counted(lost, "case"));
  }
  if (untimed) reasons.push_back(counted(untimed, "case") + " passed without a time or anchors");
  if (totals.unscored) {
    reasons.push_back("the scoring scheme failed for " + counted(totals.unscored, "operator"));
  }
  return reasons;
}

Json summary_json(const RunRecord& run, const Totals& totals, double full_marks) {
  const std::vector<std::string> reasons = incomplete_reasons(run, totals);
  Json summary = totals_json(totals, full_marks);
  summary["overall_score"] = score_if_timed(totals, run);
  if (!run.timed) summary["score_unavailable_reason"] = "timing was off (--no-perf)";
  summary["suite_operators"] = run.suite_operators;
  summary["suite_max_score"] = full_marks * static_cast<double>(run.suite_operators);
  summary["suite_metrics"] = metrics_json(totals.mean_metrics(run.suite_operators));
  summary["incomplete"] = !reasons.empty();
  summary["incomplete_reasons"] = reasons;
  return summary;
}

Json levels_json(const RunRecord& run, const std::map<int, Totals>& levels, double full_marks) {
  Json json = Json::array();
  for (const auto& [level, totals] : levels) {
    json.push_back({{"level", level}, {"score", score_if_timed(totals, run)}});
    json.back().update(totals_json(totals, full_marks));
    const Json::json_pointer place(fmt::format("/levels/{}", level));
    const size_t whole =
        run.suite.is_object() ? run.suite.value(place, totals.operators) : totals.operators;
    json.back()["suite_metrics"] = metrics_json(totals.mean_metrics(whole));
  }
  return json;
}

Json anchors_json(const RunRecord& run) {
  std::map<std::string, size_t> baselines;
  std::map<std::string, size_t> bounds;
  for (const OperatorRecord& record : run.operators) {
    for (const CaseRecord& item : record.cases) {
      if (!item.anchors.baseline_source.empty()) ++baselines[item.anchors.baseline_source];
      if (!item.anchors.t_hw_source.empty()) ++bounds[item.anchors.t_hw_source];
    }
  }
  const bool measured = baselines.contains("measured") || bounds.contains("measured");
  return {{"baseline_sources", baselines},
          {"t_hw_sources", bounds},
          {"measured", measured},
          {"note", text_or_null(measured ? "Baselines or hardware bounds were measured on this "
                                           "machine, so the score is not comparable with upstream "
                                           "CANN Bench's."
                                         : "")}};
}

Json setup_json(const RunRecord& run) {
  Json environment = Json::object();
  for (const char* key : {"npu", "cpu", "cann", "driver", "pytorch", "pytorch_npu", "torchvision",
                          "python", "os", "docker"}) {
    environment[key] = nullptr;
  }
  environment.update(run.environment);
  return {{"metadata",
           {{"framework", "kernel-bench " KERNEL_BENCH_VERSION},
            {"tasks_version", run.tasks_version},
            {"date", local_timestamp(run.started)},
            {"agent_skill", run.agent_skill},
            {"base_model", run.base_model},
            {"harness", run.harness},
            {"benchmark", run.bench},
            {"license", nullptr}}},
          {"environment", std::move(environment)}};
}

Json wall_time_json(const RunRecord& run) {
  Json phases = Json::object();
  for (const Phase& phase : run.phases) {
    phases[phase.name] = phases.value(phase.name, 0.0) + phase.seconds;
  }
  return {{"total_s", run.wall_seconds}, {"phases", std::move(phases)}};
}

Json scheme_json(const std::string& name, const ScoringScheme& scheme) {
  const OperatorScore marks = scheme.full_marks();
  return {{"name", name},
          {"description", scheme.description()},
          {"full_marks",
           {{"score", marks.total},
            {"compilation_score", marks.compilation},
            {"function_score", marks.function},
            {"performance_score", marks.performance}}}};
}

struct ScoredRun {
  Totals totals;
  std::map<int, Totals> levels;
  Json operators = Json::array();
};

ScoredRun score_run(const RunRecord& run, const ScoringScheme& scheme) {
  ScoredRun result;
  for (const OperatorRecord& record : run.operators) {
    ScoredOperator scored = score_and_lay_out(record, run, scheme);
    result.totals.add(scored.totals);
    result.levels[record.level].add(scored.totals);
    result.operators.push_back(std::move(scored.json));
  }
  return result;
}

Json hidden_json(const RunRecord& whole, const ScoringScheme& scheme) {
  if (whole.hidden_per_operator == 0) return {};
  const RunRecord run = hidden_part(whole);
  auto [totals, levels, operators] = score_run(run, scheme);
  const double full_marks = scheme.full_marks().total;
  return {{"cases_per_operator", run.hidden_per_operator},
          {"drawn_from", run.public_seed ? "public_seed" : "secret_key"},
          {"overall_score", score_if_timed(totals, run)},
          {"summary", summary_json(run, totals, full_marks)},
          {"levels", levels_json(run, levels, full_marks)},
          {"anchors", anchors_json(run)},
          {"operators", std::move(operators)}};
}

}  // namespace

Json make_report(const RunRecord& whole, const std::string& eval_code,
                 const std::string& scheme_name, const ScoringScheme& scheme) {
  const RunRecord run = public_part(whole);
  auto [totals, levels, operators] = score_run(run, scheme);
  const double full_marks = scheme.full_marks().total;
  return {
      {"format_version", report_format_version},
      {"framework_version", KERNEL_BENCH_VERSION},
      {"tasks_version", run.tasks_version},
      {"suite", run.suite},
      {"eval_code", eval_code},
      {"timestamp", local_timestamp(run.started)},
      {"bench", run.bench},
      {"submission", text_or_null(run.submission)},
      {"device", run.device},
      {"hardware", run.hardware},
      {"result_stage", !run.built  ? "compile_failed"
                       : run.timed ? "final"
                                   : "correctness"},
      {"contains_performance", run.timed},
      {"interrupted", run.interrupted},
      {"total_operators", totals.operators},
      {"total_cases", totals.cases},
      {"passed_cases", totals.passed()},
      {"failed_cases", totals.count(CaseStatus::failed)},
      {"overall_score", score_if_timed(totals, run)},
      {"summary", summary_json(run, totals, full_marks)},
      {"levels", levels_json(run, levels, full_marks)},
      {"warnings", run.warnings},
      {"scoring_scheme", scheme_json(scheme_name, scheme)},
      {"checker", run.checker},
      {"anchors", anchors_json(run)},
      {"public_seed", or_null(run.public_seed)},
      {"key_fingerprint", text_or_null(run.key_fingerprint)},
      {"settings", run.settings},
      {"setup_info", setup_json(run)},
      {"wall_time", wall_time_json(run)},
      {"operators", std::move(operators)},
      {"hidden", hidden_json(whole, scheme)},
  };
}

}  // namespace kb
