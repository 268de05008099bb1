#include "judge/candidate.hpp"

#include <algorithm>

namespace kb {
namespace {

// A short --timeout-per-operator is not meant for the libraries that a submission imports.
constexpr double least_import_seconds = 30;

constexpr size_t most_warnings = 5;

}  // namespace

std::string name_of(const Target& target) {
  return (target.place == Target::Place::torch_ops ? "torch.ops.cann_bench." : "cann_bench.") +
         target.name;
}

Candidate::Candidate(Workbench& workbench, fs::path site)
    : workbench_(workbench), site_(std::move(site)) {
  restart();
}

void Candidate::restart() {
  exports_.reset();
  spoilt_ = false;
  process_.emplace(workbench_, WorkerProcess::Role::candidate, site_);
}

void Candidate::begin_case() {
  if (needs_replacing()) restart();
  seconds_left_ = workbench_.settings.case_timeout_seconds;
  warnings_.clear();
}

const Exports& Candidate::exports() {
  if (!exports_) {
    spoilt_ = true;
    exports_ = import_submission();
    spoilt_ = false;
  }
  return *exports_;
}

Exports Candidate::import_submission() {
  const Settings& settings = workbench_.settings;
  const PhaseClock::Scope phase(workbench_.clock, "starting workers");
  // The guard takes the operators that exist by then for the framework's.
  if (workbench_.card != nullptr) worker().attach(*workbench_.card);
  if (settings.bench.guard_mode != "off") {
    const Json reply = worker().ask({{"do", "guard"}, {"mode", settings.bench.guard_mode}},
                                    "setting up the guard", least_import_seconds);
    if (const auto error = error_in(reply)) {
      throw CaseError(Fault::harness, "setting up the guard raised {}", *error);
    }
  }

  const std::string subject = "importing cann_bench";
  const Json reply =
      worker().ask({{"do", "load"}, {"directory", path_bytes(site_)}}, subject,
                   std::min(settings.build_timeout_seconds,
                            std::max(settings.case_timeout_seconds, least_import_seconds)));
  try {
    if (const auto error = error_in(reply)) {
      throw CaseError(Fault::candidate, "{} raised {}", subject, *error);
    }
    return {strings_in(reply, "operators"), strings_in(reply, "functions")};
  } catch (const BadReply& error) {
    throw CaseError(Fault::candidate, "{} left a reply that cannot be read: {}", subject,
                    error.what());
  }
}

Returned Candidate::call(const Target& target, const Arguments& arguments) {
  exports();
  const std::string name = name_of(target);
  Returned returned = worker().call({.function = name,
                                     .subject = name,
                                     .phase = "candidate",
                                     .timeout_seconds = seconds_left_,
                                     .card = workbench_.card},
                                    arguments);
  seconds_left_ -= returned.busy_seconds;

  if (workbench_.settings.bench.guard_mode == "block" && !returned.violations.empty()) {
    // A patched API stays patched, and would be held against every later case.
    spoilt_ = std::ranges::any_of(returned.violations, [](const std::string& violation) {
      return violation.starts_with("SUB-BEH-006");
    });
    throw CaseError(Fault::candidate, "{}", returned.violations.front());
  }
  for (const std::string& violation : returned.violations) {
    if (warnings_.size() < most_warnings && std::ranges::count(warnings_, violation) == 0) {
      warnings_.push_back(violation);
    }
  }
  if (returned.error) {
    spoilt_ = true;
    throw CaseError(Fault::candidate, "{} raised {}", name, *returned.error);
  }
  return returned;
}

}  // namespace kb
