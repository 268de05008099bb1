#include "judge/preparation.hpp"

#include "device/cpu.hpp"
#include "judge/plan.hpp"

namespace kb {

std::optional<Source> open_source(const Settings& settings, const Selection& selection) {
  if (!settings.source_dir.empty()) {
    // Tasks that lie inside the source, even at its top, must not be copied into the build.
    std::vector<fs::path> foreign = private_paths(settings, selection.root);
    for (const SelectedTask& task : selection.tasks) {
      foreign.insert(foreign.end(), {task.spec.directory, task.spec.directory / "golden.py"});
    }
    return Source(settings.source_dir, foreign);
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
  return selection;
}

BuildResult build_source(Workbench& workbench, const Source& source, const fs::path& site,
                         Progress& progress) {
  const PhaseClock::Scope phase(workbench.clock, "build");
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

}  // namespace kb
