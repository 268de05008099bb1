#include "report/case_json.hpp"

#include <algorithm>
#include <ctime>

#include "report/wording.hpp"

namespace kb {
namespace {

constexpr size_t compile_message_limit = 180;

const char* fault_name(Fault fault) {
  switch (fault) {
    case Fault::candidate: return "candidate";
    case Fault::task: return "task";
    case Fault::harness: break;
  }
  return "harness";
}

const char* failure_type_name(const Failure& failure) {
  // Readers of upstream's reports charge every other type to the candidate.
  if (failure.fault != Fault::candidate) return "skipped";
  switch (failure.type) {
    case FailureType::precision_mismatch: return "precision_mismatch";
    case FailureType::compile_runtime_error:
    case FailureType::build_failed: return "compile_runtime_error";
    case FailureType::timeout: return "timeout";
    case FailureType::oom_killed: return "oom_killed";
    case FailureType::subprocess_failure: return "subprocess_failure";
    case FailureType::cascade_device:
    case FailureType::not_run:
    case FailureType::skipped: break;
  }
  return "skipped";
}

const char* dtype_category(DType dtype) {
  switch (kind_of(dtype)) {
    case Kind::boolean: return "bool";
    case Kind::integer: return "int";
    case Kind::complex: return "complex";
    case Kind::floating: break;
  }
  return "float";
}

void add_region(Json& json, const std::string& name, const RegionResult* region) {
  json[name + "_error_count"] = region ? Json(region->errors) : Json();
  json[name + "_cpu_error_count"] = region ? or_null(region->native_errors) : Json();
  json[name + "_total_count"] = region ? Json(region->total) : Json();
  json[name + "_passed"] = region ? Json(region->passed) : Json();
}

void add_error_figures(Json& json, const OutputResult& result) {
  if (!result.metadata.empty()) return;
  json["max_diff"] = result.max_diff;
  json["mean_diff"] = result.mean_diff;
  if (result.atol) {
    json["atol"] = *result.atol;
    json["rtol"] = or_null(result.rtol);
    return;
  }
  json["mere"] = result.mere;
  json["mare"] = result.mare;
  add_region(json, "small_value", result.regions ? &result.regions->small : nullptr);
  add_region(json, "cancel", result.regions ? &result.regions->cancellation : nullptr);
  add_region(json, "normal", result.regions ? &result.regions->normal : nullptr);
}

Json output_json(const OutputRecord& output) {
  const OutputResult& result = output.result;
  Json json = {{"index", output.index},
               {"name", output.name},
               {"dtype", name_of(output.dtype)},
               {"dtype_category", dtype_category(output.dtype)},
               {"passed", result.passed},
               {"error_msg", text_or_null(result.cause)},
               {"mismatch_count", result.mismatch_count},
               {"total_count", result.total_count},
               {"threshold", result.threshold},
               {"max_abs_diff", result.metadata.empty() ? Json(result.max_diff) : Json()}};
  add_error_figures(json, result);
  json["worst_element"] = result.worst ? Json{{"index", result.worst->index},
                                              {"actual", result.worst->actual},
                                              {"expected", result.worst->expected}}
                                       : Json();
  return json;
}

Json accuracy_json(const CaseRecord& record, const std::string& checker) {
  if (record.outputs.empty()) return {};
  // The case's own error figures are those of its worst output.
  const OutputResult& worst =
      std::ranges::max_element(record.outputs, {}, [](const OutputRecord& output) {
        return std::tuple(!output.result.passed, output.result.mare, output.result.max_diff);
      })->result;
  Json outputs = Json::array();
  size_t mismatches = 0;
  size_t total = 0;
  for (const OutputRecord& output : record.outputs) {
    outputs.push_back(output_json(output));
    mismatches += output.result.mismatch_count;
    total += output.result.total_count;
  }
  Json metadata = {{"checker_name", checker},
                   {"mismatch_count", mismatches},
                   {"total_count", total},
                   {"mismatch_ratio", rate(mismatches, total)},
                   {"failure_type", worst.passed ? Json() : Json("precision_mismatch")},
                   {"trial", 1}};
  add_error_figures(metadata, worst);
  if (!worst.metadata.empty()) {
    // What a C++ checker has put there must not cost the whole report.
    const Json own = Json::parse(worst.metadata, nullptr, false);
    metadata.update(own.is_object() ? own : Json{{"text", worst.metadata}});
  }
  return {{"passed", worst.passed},
          {"error_msg", text_or_null(worst.cause)},
          {"threshold", worst.threshold},
          {"metadata", std::move(metadata)},
          {"output_results", std::move(outputs)}};
}

Json timing_json(const Timing& timing) {
  const std::optional<CardTiming>& card = timing.on_card;
  return {{"median_us", timing.median_us},
          {"spread_us", timing.spread_us},
          {"checked_us", timing.checked_us},
          {"overhead_us", timing.overhead_us},
          {"kernel_us", card ? Json(card->kernel_us) : Json()},
          {"copy_us", card ? Json(card->copy_us) : Json()},
          {"wall_us", card ? Json(card->wall_us) : Json()},
          {"samples_us", timing.samples_us},
          {"flags", timing.flags},
          {"repeated_inputs", timing.repeated_inputs}};
}

Json op_times_json(const std::optional<Timing>& timing) {
  Json times = {{"device_kernels", Json::object()}, {"trace_view", Json::object()}};
  if (!timing || !timing->on_card) return times;
  for (const auto& [name, microseconds] : timing->on_card->kernels) {
    times["device_kernels"][name] = microseconds;
  }
  times["trace_view"] = timing->on_card->figures;
  return times;
}

Json lost_timing_json(const Failure& failure) {
  return {{"status", "perf_unmeasured"},
          {"correctness_passed", true},
          {"perf_failure_type", failure_type_name(failure)},
          {"note", "the case passed, but its time or its anchors were lost"},
          {"error_msg", failure.message}};
}

Json error_message(const CaseRecord& record, const OperatorRecord& parent) {
  if (!record.failure) return {};
  if (status_of(record) != CaseStatus::cascade || parent.compilation_error.empty()) {
    return record.failure->message;
  }
  return "compile failed: " +
         shortened(first_line(parent.compilation_error), compile_message_limit);
}

}  // namespace

Json text_or_null(std::string_view text) { return text.empty() ? Json() : Json(text); }

std::string local_timestamp(std::chrono::system_clock::time_point time) {
  const std::time_t seconds = std::chrono::system_clock::to_time_t(time);
  std::tm local{};
  localtime_r(&seconds, &local);
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%FT%T", &local)};
}

CaseStatus status_of(const CaseRecord& record) {
  if (!record.failure) return CaseStatus::success;
  if (record.failure->fault != Fault::candidate) return CaseStatus::skipped;
  const FailureType type = record.failure->type;
  const bool ran = type != FailureType::build_failed && type != FailureType::not_run;
  return ran ? CaseStatus::failed : CaseStatus::cascade;
}

CaseFacts facts_of(const CaseRecord& record) {
  CaseFacts facts{.baseline_us = record.anchors.baseline_us,
                  .t_hw_us = record.anchors.t_hw_us,
                  .id = record.id};
  if (!record.failure) {
    facts.outcome = Outcome::passed;
    if (record.timing) facts.elapsed_us = record.timing->elapsed_us;
  } else if (record.failure->fault == Fault::candidate) {
    const bool ran = record.failure->type == FailureType::precision_mismatch;
    facts.outcome = ran ? Outcome::wrong : Outcome::broken;
  }
  return facts;
}

Json case_json(const CaseRecord& record, const OperatorRecord& parent, const RunRecord& run,
               const ScoringScheme& scheme) {
  const CaseFacts facts = facts_of(record);
  const auto& lost_timing = record.timing_failure;
  const auto& blamed = record.failure ? record.failure : lost_timing;
  return {
      {"rel_path", parent.id},
      {"operator", parent.name},
      {"case_id", record.id},
      {"case_number", record.number},
      {"hidden", record.hidden},
      {"inputs", record.inputs},
      {"attrs", record.attrs},
      {"note", record.note},
      {"status", case_status_names[static_cast<size_t>(status_of(record))]},
      {"failure_type", record.failure ? Json(failure_type_name(*record.failure)) : Json()},
      {"fault", blamed ? Json(fault_name(blamed->fault)) : Json()},
      {"error_msg", error_message(record, parent)},
      {"warnings", record.warnings},
      {"device", record.device.empty() ? run.device : record.device},
      {"timestamp", local_timestamp(record.finished)},
      {"elapsed_us", or_null(facts.elapsed_us)},
      {"baseline_perf_us", or_null(facts.baseline_us)},
      {"baseline_raw_us", or_null(record.anchors.baseline_raw_us)},
      {"baseline_source", text_or_null(record.anchors.baseline_source)},
      {"t_hw_us", or_null(facts.t_hw_us)},
      {"t_hw_source", text_or_null(record.anchors.t_hw_source)},
      {"speedup", speedup(facts).value_or(0)},
      {"perf_score", or_null(scheme.score_case(facts))},
      {"timing", record.timing ? timing_json(*record.timing) : Json()},
      {"op_times", op_times_json(record.timing)},
      {"performance_error_msg", lost_timing ? Json(lost_timing->message) : Json()},
      {"perf_recheck", lost_timing ? lost_timing_json(*lost_timing) : Json()},
      {"_perf_result", nullptr},
      {"accuracy", accuracy_json(record, run.checker)},
  };
}

}  // namespace kb
