#include "board/run_summary.hpp"

#include <cmath>

#include "base/error.hpp"

namespace kb {
namespace {

/// Keeps a summary short, at a precision far below any error.
double rounded(double value) { return std::round(value * 1e6) / 1e6; }

Json tally_to_json(const Tally& tally) {
  const Totals& totals = tally.totals;
  return {totals.cases,
          totals.passed(),
          totals.speedups,
          rounded(totals.log_speedup_sum),
          rounded(tally.points()),
          rounded(tally.variance),
          rounded(tally.slope)};
}

Tally tally_from_json(const Json& row) {
  return {.totals = {.operators = 1,
                     .score = {.total = row.at(4)},
                     .cases = row.at(0),
                     .by_status = {row.at(1).get<size_t>()},
                     .speedups = row.at(2),
                     .log_speedup_sum = row.at(3)},
          .variance = row.at(5),
          .slope = row.at(6)};
}

OperatorSummary operator_from_json(const Json& row) {
  OperatorSummary record{.id = row.at(0),
                         .name = row.at(1),
                         .level = row.at(2),
                         .category = row.at(3),
                         .open = tally_from_json(row.at(5))};
  if (!row.at(4).is_null()) record.anchor_level = row[4].get<double>();
  if (!row.at(6).is_null()) record.hidden = tally_from_json(row[6]);
  return record;
}

/// Calls `visit` with the key and the member, for all members but the operators.
template <typename Summary>
void visit_summary(Summary& run, const auto& visit) {
  visit("name", run.name);
  visit("model", run.model);
  visit("agent", run.agent);
  visit("harness", run.harness);
  visit("timestamp", run.timestamp);
  visit("conditions", run.conditions);
  visit("environment", run.environment);
  visit("timed", run.timed);
  visit("built", run.built);
  visit("incomplete", run.incomplete);
  visit("measured_anchors", run.measured_anchors);
  visit("assumed_error", run.assumed_error);
  visit("drift", run.drift);
  visit("full_marks", run.full_marks);
  visit("suite_operators", run.suite_operators);
  visit("suite_levels", run.suite_levels);
  visit("suite_categories", run.suite_categories);
}

}  // namespace

void Tally::add(const Tally& part) {
  totals.add(part.totals);
  variance += part.variance;
  slope += part.slope;
  anchor_gain += part.anchor_gain;
}

double Tally::error(double drift) const {
  return deviations_for_95_percent * std::sqrt(variance + std::pow(slope * drift, 2)) +
         std::abs(anchor_gain);
}

Json summary_to_json(const RunSummary& run) {
  Json json = {{"format_version", run_summary_version}};
  visit_summary(run, [&](const char* key, const auto& value) { json[key] = value; });
  Json& rows = json["operators"] = Json::array();
  for (const OperatorSummary& record : run.operators) {
    rows.push_back({record.id, record.name, record.level, record.category,
                    record.anchor_level ? Json(rounded(*record.anchor_level)) : Json(),
                    tally_to_json(record.open),
                    record.hidden ? tally_to_json(*record.hidden) : Json()});
  }
  return json;
}

RunSummary summary_from_json(const Json& json) {
  try {
    if (const int version = json.at("format_version"); version != run_summary_version) {
      throw InputError("a run's summary has format version {}, and this kernel-bench reads {}",
                       version, run_summary_version);
    }
    RunSummary run;
    visit_summary(run, [&](const char* key, auto& value) { json.at(key).get_to(value); });
    for (const Json& row : json.at("operators")) run.operators.push_back(operator_from_json(row));
    return run;
  } catch (const Json::exception& error) {
    throw InputError("a run's summary is damaged: {}", error.what());
  }
}

}  // namespace kb
