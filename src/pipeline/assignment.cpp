#include "pipeline/assignment.hpp"

#include "judge/plan.hpp"
#include "judge/preparation.hpp"
#include "suite/document.hpp"

namespace kb {
namespace {

FileSet public_task_files(const TaskSpec& task, const GoldenLoader& goldens) {
  std::vector<fs::path> paths{goldens.locate(task).file};
  for (const char* name : {"REQUIRE.md", "desc.md", "proto.yaml", "cases.yaml"}) {
    paths.push_back(task.directory / name);
  }
  FileSet files;
  for (const fs::path& path : paths) {
    std::error_code no_directory;
    if (fs::is_regular_file(path, no_directory)) files[path.filename()] = {read_document(path)};
  }
  // A plugin's task may have none of them.
  if (files.empty()) files["desc.md"] = {task.schema + "\n\n" + task.description};
  return files;
}

}  // namespace

std::vector<Assignment> make_assignments(const PipelineConfig& config, const Selection& selection,
                                         const Registries& registries) {
  const BenchConfig& bench = config.settings.bench;
  std::vector<Assignment> assignments;
  for (const SelectedTask& task : selection.tasks) {
    require_runnable_case({&task});
    const TaskSpec& spec = task.spec;
    const std::string name = spec.id == "." ? spec.directory.stem().string() : spec.id;
    if (const std::string problem = problem_with_path("tasks/" + name); !problem.empty()) {
      throw InputError("the id of the task '{}' {}", name, problem);
    }
    assignments.push_back(
        {.task = task,
         .name = name,
         .target = config.target,
         .is_model = bench.matcher == "stanford",
         .task_files = public_task_files(spec, *registries.golden_loaders.get(bench.golden_loader)),
         .optimises = !config.start.empty()});
  }
  return assignments;
}

FileSet read_start(const PipelineConfig& config, const Selection& selection,
                   const Assignment& assignment) {
  const char* mark = assignment.is_model ? "ai_op.py" : "build.sh";
  Settings settings = config.settings;
  settings.source_dir = config.start / assignment.name;
  if (!fs::exists(settings.source_dir / mark)) settings.source_dir = config.start;
  if (!fs::exists(settings.source_dir / mark)) {
    throw InputError("start: there is no {} in {}, nor in its {}; optimising needs the sources",
                     mark, config.start.string(), assignment.name);
  }
  // By way of a Source, which leaves out tasks and reports that lie inside.
  const TemporaryDirectory copy;
  Selection alone = selection;
  alone.tasks = {assignment.task};
  open_source(settings, alone)->copy_to(copy.path());
  std::vector<std::string> problems;
  FileSet files = read_file_set(copy.path(), problems);
  if (!problems.empty())
    throw InputError("{}: {}", settings.source_dir.string(), join(problems, "; "));
  return files;
}

}  // namespace kb
