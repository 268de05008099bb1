#include "judge/evaluation.hpp"

#include <algorithm>

#include "judge/full_disk.hpp"
#include "judge/hidden.hpp"
#include "judge/preparation.hpp"
#include "judge/scheduler.hpp"
#include "judge/seed.hpp"
#include "judge/versions.hpp"
#include "process/interrupt.hpp"

namespace kb {
namespace {

size_t count_cases(const Selection& selection, const Settings& settings) {
  size_t count = 0;
  for (const SelectedTask& task : selection.tasks) count += task.cases.size() + settings.hidden;
  return count;
}

class Evaluation {
 public:
  // The workers start here, so that importing PyTorch overlaps the build.
  Evaluation(const Settings& settings, const Registries& registries, Progress& progress,
             Dispatcher* dispatcher)
      : settings_(settings),
        registries_(registries),
        progress_(progress),
        dispatcher_(dispatcher),
        selection_(select_runnable(settings, registries)),
        source_(open_source(settings, selection_)),
        site_path_(source_ ? site_->path() : fs::path()),
        fleet_(settings, selection_.root, site_path_, count_cases(selection_, settings)),
        anchors_(selection_.root, settings.installation.root, fleet_.hardware()) {}

  Evaluated run() {
    progress_.note("Evaluating on " + fleet_.description());
    RunRecord record = describe_run();
    const Json identity = describe_for_journal(record);
    if (dispatcher_ != nullptr) dispatcher_->began(record, identity);
    Journal journal(settings_.reports_dir / ".journals", identity, settings_.resume);
    try {
      judge(record, journal);
    } catch (...) {
      if (journal.is_empty()) remove_journal(journal.file());
      throw;
    }
    if (!journal.problem().empty()) record.warnings.push_back(journal.problem());
    record.interrupted = interrupted();
    record.phases = workbench_.clock.phases();
    const bool keep = !journal.is_empty() && is_worth_resuming(record);
    return {std::move(record), keep ? fs::path() : journal.file()};
  }

 private:
  void judge(RunRecord& record, Journal& journal) {
    BuildResult build = prepare(record);
    if (interrupted()) return;
    std::ranges::move(build.warnings, std::back_inserter(record.warnings));
    if (!build.failure.empty()) {
      record.built = false;
      record.operators = blame_build(
          selection_, settings_.filter,
          source_ ? source_->operator_directories() : std::vector<std::string>(), build);
      return;
    }
    const BenchConfig& bench = settings_.bench;
    const std::vector<PlannedTask> plan =
        match_tasks(selection_, settings_.filter, *registries_.matchers.get(bench.matcher),
                    candidate_.exports(), record.warnings);
    if (settings_.hidden > 0) {
      HiddenCaseDrawer(workbench_, reference_, registries_, journal, record.warnings)
          .add_to(selection_, plan, progress_);
    }
    const Schedule schedule{plan, anchors_, *registries_.golden_loaders.get(bench.golden_loader),
                            *registries_.checkers.get(bench.checker), site_path_};
    run_plan(fleet_, schedule, record, journal, progress_, dispatcher_);
  }

  /// Builds, installs and imports the submission.
  BuildResult prepare(RunRecord& record) {
    BuildResult result;
    try {
      if (source_) result = build_source(workbench_, *source_, site_->path(), progress_);
      fleet_.set_submission_environment(result.environment);
      record.environment.update(reference_.worker().greeting());
      if (result.failure.empty()) candidate_.exports();
    } catch (const CaseError& error) {
      Failure failure = error.failure();
      excuse_full_disk(failure, candidate_);
      if (failure.fault != Fault::candidate && !interrupted()) throw CaseError(failure);
      result.failure = failure.message;
    }
    return result;
  }

  RunRecord describe_run() {
    RunRecord record{.bench = settings_.bench_name,
                     .checker = settings_.bench.checker,
                     .tasks_version = tasks_version(selection_, settings_),
                     .suite = describe_suite(selection_, settings_, anchors_.file()),
                     .submission = source_ ? source_->directory().string() : "",
                     .started = std::chrono::system_clock::now(),
                     .timed = settings_.timed,
                     .suite_operators = selection_.suite.size(),
                     .hidden_per_operator = settings_.hidden,
                     .key_fingerprint = fingerprint(workbench_.key),
                     .agent_skill = settings_.labels.agent_skill,
                     .base_model = settings_.labels.base_model,
                     .harness = settings_.labels.harness,
                     .settings = describe(settings_)};
    fleet_.describe(record);
    if (settings_.seed >= 0) record.public_seed = settings_.seed;
    record.settings["sandbox"] = name_of(workbench_.confinement.mechanism);
    return record;
  }

  Json describe_for_journal(const RunRecord& record) const {
    Json run{
        {"source", record.submission},
        {"submission", source_ ? source_->digest().hex()
                               : installed_digest(settings_.installation.installed_submission)},
        {"bench", record.bench},
        {"tasks", record.tasks_version},
        {"metadata", anchors_digest()},
        {"hardware", record.hardware},
        {"version", KERNEL_BENCH_VERSION},
        {"pytorch", installed_digest({settings_.installation.torch / "version.py"})},
        {"python", settings_.installation.python.string()},
        {"key", settings_.seed ? "" : record.key_fingerprint}};
    run.update(record.settings);
    return run;
  }

  std::string anchors_digest() const {
    Digest digest;
    for (const SelectedTask& task : selection_.tasks) {
      for (const CaseSpec& spec : task.cases) {
        const Anchors found = anchors_.find(task.spec, spec);
        if (!found.baseline_us && !found.t_hw_us) continue;
        digest.add(fmt::format("{} {} {}", spec.id, found.baseline_us.value_or(0),
                               found.t_hw_us.value_or(0)));
      }
    }
    return digest.add("").hex();
  }

  const Settings& settings_;
  const Registries& registries_;
  Progress& progress_;
  Dispatcher* dispatcher_;
  Selection selection_;
  std::optional<Source> source_;
  std::shared_ptr<const TemporaryDirectory> site_ = make_site(settings_);
  /// Empty for the installed package.
  fs::path site_path_;
  Fleet fleet_;
  AnchorTable anchors_;
  Workbench& workbench_ = fleet_.workbench();
  Candidate& candidate_ = fleet_.first().candidate();
  Reference& reference_ = fleet_.first().desk().reference;
};

}  // namespace

Evaluated evaluate(const Settings& settings, const Registries& registries, Progress& progress,
                   Dispatcher* dispatcher) {
  const Stopwatch watch;
  TemporaryDirectory::sweep(fs::temp_directory_path());
  TemporaryDirectory::sweep("/dev/shm");
  Evaluated evaluated = Evaluation(settings, registries, progress, dispatcher).run();
  RunRecord& run = evaluated.run;
  run.wall_seconds = watch.seconds();
  // Loading the tasks came before the phase clock, and ending the workers after it.
  double rest = run.wall_seconds;
  for (const Phase& phase : run.phases) rest -= phase.seconds;
  run.phases.front().seconds += rest;
  return evaluated;
}

}  // namespace kb
