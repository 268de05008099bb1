#include "tools/repro.hpp"

#include <algorithm>

#include "judge/expected.hpp"
#include "judge/footprint.hpp"
#include "judge/hidden.hpp"
#include "judge/preparation.hpp"

namespace kb {
namespace {

constexpr const char* repro_script = "repro.py";

void require_one_case(const Selection& selection, bool is_hidden) {
  if (selection.tasks.size() > 1) {
    throw InputError("repro writes one case; pick one of {} with --operator",
                     join(operator_names(selection.tasks)));
  }
  if (!is_hidden && selection.tasks.front().cases.size() > 1) {
    throw InputError("repro writes one case; pick one with --case-id");
  }
}

/// A build gets a copy of the whole submission, and could put the answers into its wheel.
void require_out_of_reach(const fs::path& directory, const std::vector<fs::path>& hidden) {
  const fs::path place = fs::weakly_canonical(fs::absolute(directory));
  for (fs::path above = place; above.has_relative_path(); above = above.parent_path()) {
    if (std::ranges::count(hidden, above) > 0) return;
    if (fs::exists(above / "build.sh")) {
      throw InputError(
          "{} lies inside the submission {}, whose build could read the expected values; write "
          "them elsewhere, or use a public --eval-seed",
          directory.string(), above.string());
    }
  }
}

void require_replaceable(const fs::path& directory) {
  const bool is_earlier_repro =
      fs::exists(directory / repro_script) && fs::exists(directory / "case.json");
  if (fs::exists(directory) && !is_earlier_repro &&
      !(fs::is_directory(directory) && fs::is_empty(directory))) {
    throw InputError("{} exists, and is neither empty nor an earlier repro", directory.string());
  }
}

void prepare_repro_directory(const fs::path& directory, const Installation& installation) {
  fs::create_directories(directory);
  fs::permissions(directory, fs::perms::owner_all);
  write_file(directory / ".gitignore", "*\n");
  write_file(directory / repro_script, read_file(installation.package / "templates/repro.py"));
  write_file(directory / "case.json", "");
  for (const auto& item : fs::directory_iterator(directory)) {
    const std::string name = item.path().filename();
    if (name.ends_with(".bin") && (name.starts_with("input_") || name.starts_with("expected_"))) {
      fs::remove(item);
    }
  }
}

/// Gives their entries in case.json.
Json write_tensors(const fs::path& directory, std::string_view role,
                   const std::vector<TensorView>& tensors) {
  Json entries = Json::array();
  for (const TensorView& tensor : tensors) {
    const std::string name = fmt::format("{}_{}.bin", role, entries.size());
    write_file(directory / name, [&](int fd) { write_all(fd, {tensor.data, tensor.bytes()}); });
    entries.push_back({{"file", name}, {"dtype", name_of(tensor.dtype)}, {"shape", tensor.shape}});
  }
  return entries;
}

void write_case(Workbench& workbench, Reference& reference, const TaskSpec& task,
                const CaseSpec& spec, const GoldenSource& golden, const fs::path& directory) {
  if (!spec.error.empty()) throw InputError("{}", spec.error);
  Footprint(spec).require(workbench.memory_bytes);
  reference.switch_to(golden);
  CaseInputs inputs(workbench, reference, task, spec, CaseInputs::Ranges::as_given);
  const KnownInputs known = inputs.known(0);
  // The cache may hold a checksum in place of the values.
  const Expected expected(workbench, reference, task, spec, known, false);
  std::vector<TensorView> values;
  values.reserve(known.arguments.tensors.size());
  for (const InputTensor& tensor : known.arguments.tensors) {
    values.push_back(values_of(tensor, workbench.stack));
  }

  prepare_repro_directory(directory, workbench.settings.installation);
  Json facts{{"case", spec.id},
             {"names", Json::array({task.function_name, task.name})},
             {"keywords", known.arguments.keywords},
             {"input_tensors", write_tensors(directory, "input", values)},
             {"expected", expected.layout().value},
             {"expected_tensors", write_tensors(directory, "expected", expected.layout().tensors)},
             {"outputs", Json::array()},
             {"not_compared", Json::array()}};
  for (const OutputSpec& output : task.outputs) {
    facts["outputs"].push_back(output.name);
    if (!output.compare) facts["not_compared"].push_back(output.name);
  }
  if (reference.golden().has_get_output) {
    facts["golden"] = golden.file.string();
    facts["get_output"] = bind_get_output(task, spec, reference.golden().parameters);
  }
  write_file(directory / "case.json", to_text(facts, 2) + "\n");
}

void append_hidden_cases(Selection& selection, Workbench& workbench, Reference& reference,
                         const Registries& registries, Progress& progress) {
  const TemporaryDirectory scratch;
  const Journal nothing_earlier(scratch.path(), {{"source", ""}}, false);
  std::vector<std::string> warnings;
  const SelectedTask& task = selection.tasks.front();
  HiddenCaseDrawer(workbench, reference, registries, nothing_earlier, warnings)
      .add_to(selection, {{&task}}, progress);
  const CaseSpec& last = task.cases.back();
  if (!last.hidden || (last.error.empty() && last.number != workbench.settings.hidden)) {
    throw InputError("{}", join(warnings, "; "));
  }
}

}  // namespace

fs::path write_repro(const Settings& settings, const Registries& registries, fs::path directory,
                     Progress& progress) {
  Selection selection = select_runnable(settings, registries);
  require_one_case(selection, settings.hidden > 0);
  const SelectedTask& task = selection.tasks.front();
  const GoldenSource golden =
      registries.golden_loaders.get(settings.bench.golden_loader)->locate(task.spec);
  if (!golden.script.is_null()) {
    throw InputError("{}: repro needs a golden that is a function in a file", task.spec.id);
  }
  if (directory.empty()) {
    const std::string number = settings.hidden > 0 ? fmt::format("hidden{}", settings.hidden)
                                                   : std::to_string(task.cases.front().number);
    directory = settings.reports_dir / "repro" / (task.spec.function_name + "_" + number);
  }
  require_replaceable(directory);
  if (!settings.seed) require_out_of_reach(directory, private_paths(settings, selection.root));

  Workbench workbench(settings, selection.root);
  Reference reference(workbench);
  if (settings.hidden > 0)
    append_hidden_cases(selection, workbench, reference, registries, progress);
  write_case(workbench, reference, task.spec, task.cases.back(), golden, directory);
  return directory;
}

}  // namespace kb
