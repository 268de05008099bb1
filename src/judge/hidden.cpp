#include "judge/hidden.hpp"

#include <algorithm>

#include "judge/expected.hpp"
#include "judge/footprint.hpp"
#include "process/interrupt.hpp"
#include "suite/unseen.hpp"

namespace kb {
namespace {

/// Says when to stop looking for a case that the golden takes.
class Patience {
 public:
  bool is_spent(const Settings& settings) const {
    return rejections_ >= most_rejections ||
           (rejections_ > 0 && watch_.seconds() > 2 * settings.case_timeout_seconds);
  }

  void note_rejection() { ++rejections_; }

 private:
  static constexpr int most_rejections = 100;

  int rejections_ = 0;
  Stopwatch watch_;
};

}  // namespace

void HiddenCaseDrawer::add_to(Selection& selection, const std::vector<PlannedTask>& plan,
                              Progress& progress) {
  for (SelectedTask& task : selection.tasks) {
    const bool is_planned = std::ranges::count(plan, &task, &PlannedTask::task) > 0;
    if (!is_planned || !task.spec.error.empty() || interrupted()) continue;
    progress.note("Drawing hidden cases of " + task.spec.name);
    try {
      std::ranges::move(draw(task.spec), std::back_inserter(task.cases));
    } catch (const InputError& malformed) {
      task.cases.push_back(as_hidden_case({.error = malformed.what()}, task.spec.id, 1));
    }
  }
}

std::vector<CaseSpec> HiddenCaseDrawer::draw(const TaskSpec& task) {
  const Settings& settings = workbench_.settings;
  const Digest key = Digest(workbench_.key).add("hidden cases").add(task.id);
  // All public cases, so that --case-id has no bearing on the hidden ones.
  UnseenCases unseen(task,
                     registries_.case_loaders.get(settings.bench.case_loader)->list_cases(task),
                     {key.word(0), key.word(1)});
  if (!load_golden(task)) {
    warnings_.push_back(task.id + " has no hidden cases, as its golden cannot be loaded");
    return {};
  }

  std::vector<CaseSpec> cases;
  std::vector<std::string> rejections;
  for (Patience patience; std::ssize(cases) < settings.hidden && !patience.is_spent(settings);) {
    std::optional<CaseSpec> spec = unseen.next();
    if (!spec) break;
    const std::optional<std::string> rejection = rejection_of(task, *spec);
    if (interrupted()) return cases;
    if (rejection) {
      rejections.push_back(*rejection);
      patience.note_rejection();
    } else {
      cases.push_back(std::move(*spec));
      patience = {};
    }
  }

  if (unseen.has_space() && !rejections.empty()) {
    warnings_.push_back(fmt::format("{}: the golden rejected {} of the cases drawn, first {}",
                                    (task.directory / space_file_name).string(), rejections.size(),
                                    rejections.front()));
  }
  if (std::ssize(cases) < settings.hidden) {
    warnings_.push_back(fmt::format(
        "{} has only {} of {} hidden cases: {} gave no more that are new and valid", task.id,
        cases.size(), settings.hidden,
        unseen.has_space() ? "its space.yaml" : "it has no space.yaml, and varying its cases"));
  }
  return cases;
}

bool HiddenCaseDrawer::load_golden(const TaskSpec& task) {
  const std::string& loader = workbench_.settings.bench.golden_loader;
  try {
    reference_.switch_to(registries_.golden_loaders.get(loader)->locate(task));
    reference_.golden();
  } catch (const CaseError& error) {
    // A passing fault of the harness must not spare the submission its hidden cases.
    return error.failure().fault != Fault::task;
  }
  return true;
}

void HiddenCaseDrawer::run_golden(const TaskSpec& task, const CaseSpec& spec) {
  const Settings& settings = workbench_.settings;
  const TensorStack::Frame frame(workbench_.stack);
  CaseInputs inputs(workbench_, reference_, task, spec, CaseInputs::Ranges::as_given);
  // The trial's first inputs, so that the two share what is cached.
  const KnownInputs known = inputs.known(0);
  Digest accepted = known.identity;
  accepted.add(reference_.golden().digest.hex())
      .add("accepted")
      .add(static_cast<int64_t>(settings.bench.golden_precision));
  for (const OutputSpec& output : task.outputs) accepted.add(output.name);
  if (workbench_.references.load(accepted)) return;

  const Stopwatch watch;
  Expected expected(workbench_, reference_, task, spec, known, true);
  expected.native();
  expected.cache_truth();
  // A fresh key never comes again.
  if (settings.seed != -1) workbench_.references.store(accepted, Json::object(), watch.seconds());
}

std::optional<std::string> HiddenCaseDrawer::rejection_of(const TaskSpec& task,
                                                          const CaseSpec& spec) {
  const CaseRecord* earlier = journal_.find(spec.id);
  if (earlier && (!earlier->failure || earlier->failure->fault == Fault::candidate)) {
    return std::nullopt;
  }
  const auto because = [&](std::string_view cause) {
    return fmt::format("{}{}{}: {}", describe_inputs(spec), spec.attrs.empty() ? "" : "; ",
                       describe_attrs(spec), split(cause, '\n').front());
  };
  // What fails for the harness's sake is kept, and recorded as lost by its trial: otherwise the
  // cases would depend on the machine.
  try {
    Footprint(spec).require(workbench_.memory_bytes);
    run_golden(task, spec);
  } catch (const CaseError& error) {
    if (error.failure().fault == Fault::task) return because(error.what());
  } catch (const InputError& error) {
    return because(error.what());
  } catch (const std::exception&) {
    return std::nullopt;
  }
  return std::nullopt;
}

}  // namespace kb
