#include "tools/signature_check.hpp"

#include <fmt/ranges.h>

#include "judge/candidate.hpp"
#include "judge/ranks.hpp"
#include "judge/task_inputs.hpp"

namespace kb {
namespace {

constexpr double fitting_seconds = 60;

/// Stands for a value of any type.
Json unknown_value() { return {{"opaque", "unknown"}}; }

bool takes_only_positions(const Golden& golden) {
  return std::ranges::count(golden.parameters, positional_keyword, &Parameter::name) > 0;
}

Json keywords_of(const TaskSpec& task, const CaseSpec& spec, Reference& reference) {
  if (!spec.error.empty()) throw InputError("{}", spec.error);
  const Golden& golden = reference.golden();
  if (golden.is_model) return model_keywords(reference);
  if (!golden.has_get_input) {
    return bind_call(task, spec, golden.parameters, input_entries(spec), EntrySource::drawn);
  }
  // Running the hook would mean drawing the inputs.
  const Json entries = Json::array_t(golden.parameters.size(), unknown_value());
  return bind_call(task, spec, golden.parameters, entries, EntrySource::get_input);
}

/// What is wrong with a call; nothing if the signature cannot be read.
std::optional<std::vector<std::string>> misfits_of(const SignatureSides& sides,
                                                   const Json& keywords) {
  const Target& target = sides.planned.target;
  const std::string subject = "reading the signature of " + name_of(target);
  const Json reply =
      sides.load(keywords).ask({{"do", "fit"},
                                {"function", name_of(target)},
                                {"keywords", candidates_keywords(keywords, target, sides.bench)}},
                               subject, fitting_seconds);
  try {
    if (const auto error = error_in(reply)) throw BadReply(*error);
    if (!reply.contains("misfits")) return std::nullopt;
    return strings_in(reply, "misfits");
  } catch (const BadReply& error) {
    throw CaseError(Fault::candidate, "{} failed: {}", subject, error.what());
  }
}

using CasesByMisfit = std::map<std::string, std::vector<int64_t>>;

void warn_of_unpassed_parameters(const SignatureSides& sides, const std::string& subject,
                                 const CasesByMisfit& known, Findings& findings) {
  Json every_keyword = Json::object();
  for (const Parameter& parameter : sides.reference.golden().parameters) {
    // Such as those of PyTorch's own functions, which no kernel is expected to take.
    if (parameter.default_value && parameter.default_value->contains("opaque")) continue;
    every_keyword[parameter.name] = unknown_value();
  }
  const auto misfits = misfits_of(sides, every_keyword);
  for (const std::string& misfit : misfits.value_or(std::vector<std::string>())) {
    if (known.contains(misfit) || !misfit.starts_with("takes no keyword")) continue;
    findings.add(Finding::Kind::warning, "{} {}, which the golden does; a hidden case may pass it",
                 subject, misfit);
  }
}

}  // namespace

void check_signature(const SignatureSides& sides, Findings& findings) {
  using enum Finding::Kind;
  const auto& [task, cases] = *sides.planned.task;
  if (!task.error.empty()) throw CaseError(Fault::task, "{}", task.error);
  const std::string subject = task.name + ": " + name_of(sides.planned.target);
  if (std::ranges::all_of(cases, is_distributed)) {
    return findings.add(ok, "{} (a multi-card task's hook calls it, so its signature is unchecked)",
                        subject);
  }
  const Golden golden = sides.reference.golden();
  if (takes_only_positions(golden) && golden.has_get_input && !golden.is_model) {
    sides.load(Json::object());
    return findings.add(ok, "{} (a hook makes its arguments, so they are unchecked)", subject);
  }

  CasesByMisfit cases_by_misfit;
  for (const CaseSpec& spec : cases) {
    if (is_distributed(spec)) continue;
    try {
      const auto misfits = misfits_of(sides, keywords_of(task, spec, sides.reference));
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
  if (!takes_only_positions(golden)) {
    warn_of_unpassed_parameters(sides, subject, cases_by_misfit, findings);
  }
}

}  // namespace kb
