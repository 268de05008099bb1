#include "judge/candidate.hpp"

#include <algorithm>

#include "judge/task_inputs.hpp"
#include "submission/advice.hpp"
#include "submission/diagnostics.hpp"

namespace kb {
namespace {

// A short --timeout-per-operator is not meant for the libraries that a submission imports.
constexpr double least_import_seconds = 30;

constexpr size_t most_warnings = 5;

// Places in a site.
constexpr const char* staged_script = ".script.json";
constexpr const char* staged_tree = ".tree";

/// Runs a step in which the submission's code may fail, and words that failure for its author.
template <typename Step>
auto with_advice(const fs::path& site, Step step) {
  try {
    return step();
  } catch (const CaseError& error) {
    Failure failure = error.failure();
    if (failure.fault != Fault::candidate) throw;
    failure.message = advise(with_relative_paths(failure.message, site / staged_tree), site);
    throw CaseError(failure);
  }
}

}  // namespace

Json candidates_keywords(Json keywords, const Target& target, const BenchConfig& bench) {
  if (target.place == Target::Place::model) keywords.erase(constructor_keyword);
  // A golden.py's names are in its task's description. Nobody would guess PyTorch's.
  if (bench.golden_loader != "cann" && !keywords.empty() && keywords.begin().key() == "input") {
    const Json first = keywords.front();
    keywords.erase("input");
    keywords[positional_keyword] = Json::array({first});
  }
  return keywords;
}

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
  loaded_.clear();
  spoilt_ = has_model_ = has_imported_ = false;
  process_.emplace(workbench_, WorkerProcess::Role::candidate, site_);
}

void Candidate::begin_case() {
  if (needs_replacing()) restart();
  seconds_left_ = workbench_.settings.case_timeout_seconds;
  warnings_.clear();
}

const Exports& Candidate::exports() {
  import_once();
  if (!exports_) exports_ = match_every_task();
  return *exports_;
}

void Candidate::import_once() {
  if (has_imported_) return;
  spoilt_ = true;
  import_submission();
  spoilt_ = false;
  has_imported_ = true;
}

double Candidate::import_seconds() const {
  const Settings& settings = workbench_.settings;
  return std::min(settings.build_timeout_seconds,
                  std::max(settings.case_timeout_seconds, least_import_seconds));
}

void Candidate::import_submission() {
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

  if (script_.is_null() && !site_.empty() && fs::exists(site_ / staged_script)) {
    script_ = Json::parse(read_file(site_ / staged_script));
  }
  if (script_.contains("matcher")) {
    open_matcher();
  } else if (!script_.contains("models")) {
    const Json reply = with_advice(site_, [&] {
      return ask_submission({{"do", "load"}, {"directory", path_bytes(site_)}},
                            "importing cann_bench", import_seconds());
    });
    exports_ = {strings_in(reply, "operators"), strings_in(reply, "functions")};
  } else if (!exports_) {
    exports_.emplace();
    for (const auto& [id, file] : script_["models"].items()) exports_->tasks.push_back(id);
  }
}

/// The lists of strings in the reply are known to be well formed.
Json Candidate::ask_submission(const Json& request, const std::string& subject,
                               double timeout_seconds) {
  Json reply = worker().ask(request, subject, timeout_seconds);
  try {
    if (const auto error = error_in(reply)) {
      throw CaseError(Fault::candidate, "{} raised {}", subject, *error);
    }
    for (const char* key : {"operators", "functions", "match"}) strings_in(reply, key);
  } catch (const BadReply& error) {
    throw CaseError(Fault::candidate, "{} left a reply that cannot be read: {}", subject,
                    error.what());
  }
  return reply;
}

void Candidate::open_matcher() {
  // None of the submission has run yet, so this much can only be the plugin's fault.
  try {
    ask_submission({{"do", "open_matcher"},
                    {"matcher", script_["matcher"]},
                    {"tree", path_bytes(site_ / staged_tree)}},
                   script_["label"], import_seconds());
  } catch (const CaseError& error) {
    throw CaseError(Fault::task, "{}", error.what());
  }
  ask_submission({{"do", "import_packages"},
                  {"directory", path_bytes(site_)},
                  {"installed", workbench_.settings.source_dir.empty()}},
                 "loading the submission", import_seconds());
}

/// A task at a time, so that a file which crashes or hangs on import costs no other task.
Exports Candidate::match_every_task() {
  Exports exports;
  for (const std::string id : script_["tasks"]) {
    if (auto absence = match(id)) {
      exports.absences[id] = std::move(*absence);
    } else {
      exports.tasks.push_back(id);
    }
    if (!worker().usable()) {
      restart();
      import_once();
    }
  }
  return exports;
}

std::optional<std::string> Candidate::match(const std::string& task_id) {
  const PhaseClock::Scope phase(workbench_.clock, "build");
  std::vector<std::string> found;
  try {
    found = strings_in(
        ask_submission({{"do", "match"}, {"task_id", task_id}, {"seed", public_model_seed}},
                       "loading the operator", import_seconds()),
        "match");
  } catch (const CaseError& error) {
    if (error.failure().fault != Fault::candidate) throw;
    load_failures_[task_id] = error.failure();
    return std::nullopt;
  }
  found.resize(2);
  const std::string& outcome = found[0];
  const std::string& cause = found[1];
  if (outcome == "loaded") {
    loaded_.insert(task_id);
  } else if (outcome == "plugin") {
    const std::string label = script_["label"];
    load_failures_[task_id] = CaseError(Fault::task, "{} raised {}", label, cause).failure();
  } else {
    load_failures_[task_id] =
        CaseError(Fault::candidate, "loading the operator raised {}", cause).failure();
  }
  return outcome == "absent" ? std::optional(cause) : std::nullopt;
}

void Candidate::build_model(const Target& target, const Json& keywords) {
  const PhaseClock::Scope phase(workbench_.clock, "build");
  const std::string file = script_["models"].at(target.name);
  // Importing it may compile an extension.
  ask_submission({{"do", "build_model"},
                  {"function", name_of(target)},
                  {"path", path_bytes(site_ / staged_tree / file)},
                  {"arguments", keywords.at(constructor_keyword)},
                  {"seed", public_model_seed}},
                 "loading " + file, workbench_.settings.build_timeout_seconds);
}

void Candidate::load(const Target& target, const Json& keywords) {
  import_once();
  if (target.place == Target::Place::model && !std::exchange(has_model_, true)) {
    with_advice(site_, [&] { build_model(target, keywords); });
  }
  if (target.place != Target::Place::matched || loaded_.contains(target.name)) return;
  if (!load_failures_.contains(target.name)) match(target.name);
  if (!loaded_.contains(target.name)) throw CaseError(load_failures_.at(target.name));
}

Returned Candidate::call(const Target& target, const Arguments& arguments) {
  load(target, arguments.keywords);
  const Arguments passed{candidates_keywords(arguments.keywords, target, workbench_.settings.bench),
                         arguments.tensors};
  return with_advice(site_, [&] { return call_loaded(name_of(target), passed); });
}

Returned Candidate::call_loaded(const std::string& name, const Arguments& arguments) {
  Returned returned =
      worker().call({.function = name,
                     .subject = name,
                     .phase = "candidate",
                     .timeout_seconds = seconds_left_,
                     .seed = script_.is_null() ? std::nullopt : std::optional(public_model_seed),
                     .card = workbench_.card,
                     .is_timed = workbench_.settings.timed},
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
