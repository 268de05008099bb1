#include "judge/candidate.hpp"

#include <algorithm>

#include "judge/task_inputs.hpp"

namespace kb {
namespace {

// A short --timeout-per-operator is not meant for the libraries that a submission imports.
constexpr double least_import_seconds = 30;

constexpr size_t most_warnings = 5;

// Places in a site.
constexpr const char* staged_script = ".script.json";
constexpr const char* staged_tree = ".tree";

}  // namespace

void stage_for_candidate(const Source& source, const fs::path& site) {
  // A wheel may have brought its own.
  for (const char* name : {staged_script, staged_tree}) fs::remove_all(site / name);
  if (source.script.is_null()) return;
  source.copy_to(site / staged_tree);
  write_file(site / staged_script, to_text(source.script));
}

std::string name_of(const Target& target) {
  switch (target.place) {
    case Target::Place::torch_ops: return "torch.ops.cann_bench." + target.name;
    case Target::Place::matched: return "the operator for " + target.name;
    case Target::Place::model: return "the model for " + target.name;
    case Target::Place::module: break;
  }
  return "cann_bench." + target.name;
}

Candidate::Candidate(Workbench& workbench, fs::path site)
    : workbench_(workbench), site_(std::move(site)) {
  restart();
}

void Candidate::restart() {
  exports_.reset();
  spoilt_ = has_model_ = false;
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

  const double timeout_seconds =
      std::min(settings.build_timeout_seconds,
               std::max(settings.case_timeout_seconds, least_import_seconds));
  if (!site_.empty() && fs::exists(site_ / staged_script)) {
    script_ = Json::parse(read_file(site_ / staged_script));
  }
  if (script_.contains("matcher")) return run_matcher(timeout_seconds);
  if (script_.contains("models")) {
    Exports exports;
    for (const auto& [id, file] : script_["models"].items()) exports.tasks.push_back(id);
    return exports;
  }
  const Json reply = ask_submission({{"do", "load"}, {"directory", path_bytes(site_)}},
                                    "importing cann_bench", timeout_seconds);
  return {strings_in(reply, "operators"), strings_in(reply, "functions")};
}

/// The lists of strings in the reply are known to be well formed.
Json Candidate::ask_submission(const Json& request, const std::string& subject,
                               double timeout_seconds) {
  Json reply = worker().ask(request, subject, timeout_seconds);
  try {
    if (const auto error = error_in(reply)) {
      throw CaseError(Fault::candidate, "{} raised {}", subject, *error);
    }
    for (const char* key : {"operators", "functions", "outcomes", "causes"}) strings_in(reply, key);
  } catch (const BadReply& error) {
    throw CaseError(Fault::candidate, "{} left a reply that cannot be read: {}", subject,
                    error.what());
  }
  return reply;
}

Exports Candidate::run_matcher(double timeout_seconds) {
  const std::string label = script_["label"];
  // None of the submission has run yet, so this much can only be the plugin's fault.
  try {
    ask_submission({{"do", "open_matcher"},
                    {"matcher", script_["matcher"]},
                    {"tree", path_bytes(site_ / staged_tree)}},
                   label, timeout_seconds);
  } catch (const CaseError& error) {
    throw CaseError(Fault::task, "{}", error.what());
  }
  const Json reply = ask_submission({{"do", "match"},
                                     {"directory", path_bytes(site_)},
                                     {"installed", workbench_.settings.source_dir.empty()},
                                     {"seed", public_model_seed}},
                                    "loading the submission", timeout_seconds);
  const std::vector<std::string> outcomes = strings_in(reply, "outcomes");
  const std::vector<std::string> causes = strings_in(reply, "causes");
  const Json& ids = script_["tasks"];
  Exports exports;
  load_failures_.clear();
  for (size_t i = 0; i < std::min({ids.size(), outcomes.size(), causes.size()}); ++i) {
    const std::string id = ids[i];
    if (outcomes[i] == "absent") {
      exports.absences[id] = causes[i];
      continue;
    }
    exports.tasks.push_back(id);
    if (outcomes[i] == "plugin") {
      load_failures_[id] = CaseError(Fault::task, "{} raised {}", label, causes[i]).failure();
    } else if (outcomes[i] != "loaded") {
      load_failures_[id] =
          CaseError(Fault::candidate, "loading the operator raised {}", causes[i]).failure();
    }
  }
  return exports;
}

Arguments Candidate::build_model(const Target& target, Arguments arguments) {
  if (!std::exchange(has_model_, true)) {
    const PhaseClock::Scope phase(workbench_.clock, "build");
    const std::string file = script_["models"].at(target.name);
    // Importing it may compile an extension.
    ask_submission({{"do", "build_model"},
                    {"function", name_of(target)},
                    {"path", path_bytes(site_ / staged_tree / file)},
                    {"arguments", arguments.keywords.at(constructor_keyword)},
                    {"seed", public_model_seed}},
                   "loading " + file, workbench_.settings.build_timeout_seconds);
  }
  arguments.keywords.erase(constructor_keyword);
  return arguments;
}

Returned Candidate::call(const Target& target, const Arguments& arguments) {
  exports();
  if (const auto failed = load_failures_.find(target.name); failed != load_failures_.end()) {
    throw CaseError(failed->second);
  }
  const std::string name = name_of(target);
  const bool is_model = target.place == Target::Place::model;
  Returned returned =
      worker().call({.function = name,
                     .subject = name,
                     .phase = "candidate",
                     .timeout_seconds = seconds_left_,
                     .seed = script_.is_null() ? std::nullopt : std::optional(public_model_seed),
                     .card = workbench_.card},
                    is_model ? build_model(target, arguments) : arguments);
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
