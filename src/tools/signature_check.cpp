#include "tools/signature_check.hpp"

#include <fmt/ranges.h>

#include "judge/candidate.hpp"

namespace kb {
namespace {

constexpr double fitting_seconds = 60;

/// Stands for a value of any type.
Json unknown_value() { return {{"opaque", "unknown"}}; }

Json keywords_of(const TaskSpec& task, const CaseSpec& spec, const Golden& golden) {
  if (!spec.error.empty()) throw InputError("{}", spec.error);
  if (!golden.has_get_input) {
    return bind_call(task, spec, golden.parameters, input_entries(spec), EntrySource::drawn);
  }
  // Running the hook would mean drawing the inputs.
  const Json entries = Json::array_t(golden.parameters.size(), unknown_value());
  return bind_call(task, spec, golden.parameters, entries, EntrySource::get_input);
}

/// What is wrong with a call; nothing if the signature cannot be read.
std::optional<std::vector<std::string>> misfits_of(Worker& worker, const std::string& function,
                                                   const Json& keywords) {
  const std::string subject = "reading the signature of " + function;
  const Json reply = worker.ask({{"do", "fit"}, {"function", function}, {"keywords", keywords}},
                                subject, fitting_seconds);
  try {
    if (const auto error = error_in(reply)) throw BadReply(*error);
    if (!reply.contains("misfits")) return std::nullopt;
    return strings_in(reply, "misfits");
  } catch (const BadReply& error) {
    throw CaseError(Fault::candidate, "{} failed: {}", subject, error.what());
  }
}

}  // namespace

void check_signature(const PlannedTask& planned, Reference& reference, Worker& worker,
                     Findings& findings) {
  using enum Finding::Kind;
  const auto& [task, cases] = *planned.task;
  if (!task.error.empty()) throw CaseError(Fault::task, "{}", task.error);
  const Golden golden = reference.golden();
  const std::string function = name_of(planned.target);
  const std::string subject = task.name + ": " + function;

  std::map<std::string, std::vector<int64_t>> cases_by_misfit;
  for (const CaseSpec& spec : cases) {
    try {
      const auto misfits = misfits_of(worker, function, keywords_of(task, spec, golden));
      if (!misfits) return findings.add(warning, "{} has no signature that can be read", subject);
      for (const std::string& misfit : *misfits) cases_by_misfit[misfit].push_back(spec.number);
    } catch (const InputError& error) {
      findings.add(unchecked, "{}", error.what());
    }
  }
  for (const auto& [misfit, numbers] : cases_by_misfit) {
    findings.add(problem, "{} {} ({})", subject, misfit,
                 numbers.size() == cases.size() ? "in every case"
                                                : fmt::format("case {}", fmt::join(numbers, ", ")));
  }
  if (cases_by_misfit.empty()) findings.add(ok, "{}", subject);

  Json every_keyword = Json::object();
  for (const Parameter& parameter : golden.parameters) {
    every_keyword[parameter.name] = unknown_value();
  }
  const auto misfits = misfits_of(worker, function, every_keyword);
  for (const std::string& misfit : misfits.value_or(std::vector<std::string>())) {
    if (cases_by_misfit.contains(misfit)) continue;
    findings.add(warning, "{} {}, which the golden does; a hidden case may pass it", subject,
                 misfit);
  }
}

}  // namespace kb
