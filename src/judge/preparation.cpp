#include "judge/preparation.hpp"

#include <algorithm>

#include "device/cpu.hpp"
#include "judge/candidate.hpp"
#include "judge/plan.hpp"
#include "suite/spec_fields.hpp"

namespace kb {
namespace {

/// Tasks that lie inside the source, even at its top, must not be copied with it.
std::vector<fs::path> foreign_paths(const Settings& settings, const Selection& selection) {
  std::vector<fs::path> foreign = private_paths(settings, selection.root);
  for (const TaskSpec& task : selection.suite) {
    foreign.insert(foreign.end(), {task.directory, task.directory / "golden.py"});
  }
  return foreign;
}

StagingRequest staging_request(const Settings& settings, const Selection& selection) {
  StagingRequest request{.submission_paths = settings.bench.submission_paths};
  for (const SelectedTask& task : selection.tasks) request.tasks.push_back(task.spec);
  if (settings.source_dir.empty()) return request;
  std::error_code absent;
  request.source = fs::canonical(settings.source_dir, absent);
  if (absent) throw InputError("{}: {}", settings.source_dir.string(), absent.message());
  request.is_among_tasks = is_within(request.source, selection.root) &&
                           std::ranges::any_of(selection.suite, [&](const TaskSpec& task) {
                             return is_within(task.directory, request.source);
                           });
  return request;
}

Source staged_source(Staging staging, const std::vector<fs::path>& foreign) {
  Source source = staging.may_be_package && Source::is_package(staging.directory)
                      ? Source(staging.directory, foreign)
                      : Source::loose(staging.directory, foreign, staging.parts);
  source.script = std::move(staging.script);
  source.warnings = std::move(staging.warnings);
  return source;
}

void let_scheme_choose_baselines(Selection& selection,
                                 const std::shared_ptr<const ScoringScheme>& scheme) {
  for (auto& [task, cases] : selection.tasks) {
    for (CaseSpec& spec : cases) {
      if (!spec.error.empty()) continue;
      spec.choose_baseline = [scheme, fields = case_fields(task, spec),
                              id = spec.id](const Anchors& known) {
        return scheme->choose_baseline(
            fields, {.baseline_us = known.baseline_us, .t_hw_us = known.t_hw_us, .id = id});
      };
    }
  }
}

BuildResult install_package(Workbench& workbench, const Source& source, const fs::path& site,
                            Progress& progress) {
  if (source.has_build_script()) progress.note("Building " + source.directory().string());
  const BuildSetup setup{workbench.settings.installation,
                         cpu_hardware_id(),
                         workbench.confinement,
                         workbench.limits,
                         workbench.settings.build_timeout_seconds,
                         workbench.chip};
  BuildResult result = build_and_install(source, setup, workbench.cache, site);
  if (result.cached) progress.note("The same build is cached");
  return result;
}

}  // namespace

std::optional<Source> open_source(const Settings& settings, const Selection& selection) {
  if (auto staging = selection.matcher->stage(staging_request(settings, selection))) {
    return staged_source(std::move(*staging), foreign_paths(settings, selection));
  }
  if (!settings.source_dir.empty()) {
    return Source(settings.source_dir, foreign_paths(settings, selection));
  }
  if (settings.installation.installed_submission.empty()) {
    throw InputError("no cann_bench package is installed; name a submission with --source-dir");
  }
  return std::nullopt;
}

Selection select_runnable(const Settings& settings, const Registries& registries) {
  if (settings.installation.torch.empty()) {
    throw InputError("PyTorch is not installed for {}", settings.installation.python.string());
  }
  Selection selection =
      select_tasks(settings.filter, settings.bench, registries, settings.installation);
  std::vector<const SelectedTask*> tasks;
  tasks.reserve(selection.tasks.size());
  for (const SelectedTask& task : selection.tasks) tasks.push_back(&task);
  require_runnable_case(tasks);
  // A part that is unknown or cannot reach its worker is found before any work is done.
  registries.golden_loaders.get(settings.bench.golden_loader)->locate(tasks.front()->spec);
  registries.checkers.get(settings.bench.checker)->script();
  let_scheme_choose_baselines(selection, registries.schemes.get(settings.bench.scoring_scheme));
  return selection;
}

BuildResult build_source(Workbench& workbench, const Source& source, const fs::path& site,
                         Progress& progress) {
  const PhaseClock::Scope phase(workbench.clock, "build");
  BuildResult result;
  if (!source.is_loose()) result = install_package(workbench, source, site, progress);
  if (result.failure.empty()) stage_for_candidate(source, site);
  result.warnings.insert(result.warnings.end(), source.warnings.begin(), source.warnings.end());
  return result;
}

}  // namespace kb
