#include "board/noise.hpp"

#include <algorithm>

#include "report/field.hpp"
#include "scoring/statistics.hpp"

namespace kb {
namespace {

// A CPU is shared with the rest of the machine, and is timed from another process. A card's own
// profile times nothing but the kernel.
constexpr double cpu_drift = 0.03;
constexpr double card_drift = 0.01;
constexpr double cpu_offset_us = 100;
constexpr double card_offset_us = 5;
constexpr double offset_per_overhead = 3;
// On a CPU each case has control calls of its own, so only the difference between the worker that
// makes those and the candidate's is common to a run.
constexpr double cpu_bias_per_offset = 0.1;
constexpr double card_bias_us = 2;

constexpr size_t fewest_samples = 3;

bool ran_on_cpu(const Json& report) { return Field(report)["device"].text().starts_with("cpu"); }

Measurement measure_case(const Field& item, bool on_cpu) {
  const Field timing = item["timing"];
  Measurement result{.us = item["elapsed_us"].positive().value_or(0),
                     .offset_us = card_offset_us,
                     .bias_us = card_bias_us};
  // Such a time is that of a call or two, and says less about the kernel than the median does.
  if (std::ranges::count(timing["flags"].texts(), "checked_call_reported") > 0) {
    result.us = timing["median_us"].positive().value_or(result.us);
  }
  if (on_cpu) {
    result.offset_us =
        std::max(cpu_offset_us, offset_per_overhead * timing["overhead_us"].positive().value_or(0));
    result.bias_us = cpu_bias_per_offset * result.offset_us;
  }
  std::vector<double> samples;
  for (const Field& sample : timing["samples_us"].items()) {
    if (const auto time = sample.positive()) samples.push_back(*time);
  }
  result.has_samples = samples.size() >= fewest_samples;
  // The quartiles of a few samples lie closer together than those of their distribution.
  result.error_us = result.has_samples
                        ? median_error(samples) * (1 + 3 / static_cast<double>(samples.size()))
                        : 2 * (on_cpu ? cpu_drift : card_drift) * result.us;
  return result;
}

}  // namespace

double usual_drift(const Json& report) { return ran_on_cpu(report) ? cpu_drift : card_drift; }

std::map<std::string, Measurement> measurements_of(const Json& report) {
  const Field root(report);
  const bool on_cpu = ran_on_cpu(report);
  std::map<std::string, Measurement> measurements;
  for (const Field& operators : {root["operators"], root["hidden"]["operators"]}) {
    for (const Field& record : operators.items()) {
      for (const Field& item : record["cases"].items()) {
        if (item["status"].text() != "success" || !item["elapsed_us"].positive()) continue;
        measurements[item["case_id"].scalar()] = measure_case(item, on_cpu);
      }
    }
  }
  return measurements;
}

}  // namespace kb
