#include "tools/repro.hpp"

#include <algorithm>

#include "judge/expected.hpp"
#include "judge/fleet.hpp"
#include "judge/hidden.hpp"
#include "judge/preparation.hpp"
#include "judge/ranks.hpp"

namespace kb {
namespace {

constexpr const char* repro_script = "repro.py";
constexpr const char* repro_site = "installed";

void require_one_case(const Selection& selection, bool is_hidden) {
  if (selection.tasks.size() > 1) {
    throw InputError("repro writes one case; pick one of {} with --operator",
                     join(operator_names(selection.tasks)));
  }
  const auto& [task, cases] = selection.tasks.front();
  if (std::ranges::all_of(cases, is_distributed)) {
    throw InputError(
        "{}: a multi-card case needs a process for each rank, and repro.py is one; use eval "
        "--case-id N --no-perf",
        task.id);
  }
  if (!is_hidden && cases.size() > 1) {
    throw InputError("repro writes one case; pick one with --case-id");
  }
}

/// A build gets a copy of the whole submission, and could put the answers into its wheel.
void require_out_of_reach(const fs::path& directory, const Settings& settings,
                          const fs::path& bench_root) {
  const std::vector<fs::path> hidden = private_paths(settings, bench_root);
  const fs::path place = fs::weakly_canonical(fs::absolute(directory));
  for (fs::path above = place; above.has_relative_path(); above = above.parent_path()) {
    if (std::ranges::count(hidden, above) > 0) return;
    if (std::error_code absent; fs::exists(above / "build.sh") || fs::exists(above / "ai_op.py") ||
                                fs::equivalent(above, settings.source_dir, absent)) {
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
  fs::remove_all(directory / repro_site);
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

class ReproWriter {
 public:
  ReproWriter(const Settings& settings, const Registries& registries, Selection selection,
              Progress& progress)
      : settings_(settings),
        registries_(registries),
        progress_(progress),
        selection_(std::move(selection)),
        fleet_(settings, selection_.root, {}, 1) {}

  void write(const fs::path& directory) {
    const TemporaryDirectory site;
    const bool installs = !settings_.source_dir.empty();
    if (installs) install(site.path());
    write_case(settings_.hidden > 0 ? draw_hidden_case() : selected_.cases.front(), directory);
    if (installs) {
      fs::copy(site.path(), directory / repro_site,
               fs::copy_options::recursive | fs::copy_options::copy_symlinks);
      facts_["installed_at"] = site.path().string();
    }
    write_file(directory / "case.json", to_text(facts_, 2) + "\n");
  }

 private:
  void install(const fs::path& site) {
    const Source source = open_source(settings_, selection_).value();
    const BuildResult build = build_source(workbench_, source, site, progress_);
    for (const std::string& warning : build.warnings) progress_.note(warning);
    facts_["environment"] = build.environment;
    if (build.failure.empty()) return;
    const auto blamed = blame_build(selection_, {}, source.operator_directories(), build);
    throw CaseError(Fault::candidate, "the build failed: {}", blamed.front().compilation_error);
  }

  const CaseSpec& draw_hidden_case() {
    const TemporaryDirectory scratch;
    const Journal nothing_earlier(scratch.path(), {{"source", ""}}, false);
    std::vector<std::string> warnings;
    HiddenCaseDrawer(workbench_, reference_, registries_, nothing_earlier, warnings)
        .add_to(selection_, {{&selected_}}, progress_);
    // A draw that the golden rejects leaves a gap in the numbers, and a broken space one error.
    for (const CaseSpec& spec : selected_.cases) {
      if (spec.hidden && (spec.number == settings_.hidden || !spec.error.empty())) return spec;
    }
    warnings.insert(warnings.begin(), fmt::format("there is no hidden case {}", settings_.hidden));
    throw InputError("{}", join(warnings, "; "));
  }

  void write_case(const CaseSpec& spec, const fs::path& directory) {
    if (!spec.error.empty()) throw InputError("{}", spec.error);
    workbench_.admit(Footprint(spec));
    describe_task(spec);
    CaseInputs inputs(workbench_, reference_, task_, spec, CaseInputs::Ranges::as_given);
    const KnownInputs known = inputs.known(0);
    // The cache may hold a checksum in place of the values.
    const Expected expected(workbench_, reference_, task_, spec, known, false);
    std::vector<TensorView> values;
    values.reserve(known.arguments.tensors.size());
    for (const InputTensor& tensor : known.arguments.tensors) {
      values.push_back(values_of(tensor, workbench_.stack));
    }

    prepare_repro_directory(directory, settings_.installation);
    facts_.update(
        {{"keywords", candidates_keywords(known.arguments.keywords, {}, settings_.bench)},
         {"input_tensors", write_tensors(directory, "input", values)},
         {"expected", expected.layout().value},
         {"expected_tensors", write_tensors(directory, "expected", expected.layout().tensors)}});
  }

  /// Loads the golden.
  void describe_task(const CaseSpec& spec) {
    const GoldenSource source =
        registries_.golden_loaders.get(settings_.bench.golden_loader)->locate(task_);
    reference_.switch_to(source);
    facts_.update({{"case", spec.id},
                   {"task", task_.id},
                   {"names", Json::array({task_.function_name, task_.name})},
                   {"device", workbench_.card != nullptr ? workbench_.card->device : "cpu"},
                   {"seed", public_model_seed},
                   {"outputs", Json::array()},
                   {"not_compared", Json::array()}});
    for (const OutputSpec& output : task_.outputs) {
      facts_["outputs"].push_back(output.name);
      if (!output.compare) facts_["not_compared"].push_back(output.name);
    }
    const Golden& golden = reference_.golden();
    if (!golden.has_get_output) return;
    if (golden.is_from_plugin) {
      throw InputError(
          "{}: its outputs are compared after a function of the plugin's, which repro.py cannot "
          "call; use eval --case-id N --no-perf",
          task_.id);
    }
    facts_["golden"] = source.file.string();
    facts_["get_output"] = bind_get_output(task_, spec, golden.parameters);
  }

  const Settings& settings_;
  const Registries& registries_;
  Progress& progress_;
  Selection selection_;
  const SelectedTask& selected_ = selection_.tasks.front();
  const TaskSpec& task_ = selected_.spec;
  /// Gives the truth and the build the device that an evaluation has.
  Fleet fleet_;
  Workbench& workbench_ = fleet_.workbench();
  Reference& reference_ = fleet_.first().desk().reference;
  Json facts_ = Json::object();
};

}  // namespace

fs::path write_repro(Settings settings, const Registries& registries, fs::path directory,
                     Progress& progress) {
  // Without a submission, only the task's own code runs.
  settings.sandboxed &= !settings.source_dir.empty();
  Selection selection = select_runnable(settings, registries);
  require_one_case(selection, settings.hidden > 0);
  if (directory.empty()) {
    const auto& [task, cases] = selection.tasks.front();
    const std::string number = settings.hidden > 0 ? fmt::format("hidden{}", settings.hidden)
                                                   : std::to_string(cases.front().number);
    directory = settings.reports_dir / "repro" / (task.function_name + "_" + number);
  }
  require_replaceable(directory);
  if (!settings.seed) require_out_of_reach(directory, settings, selection.root);
  // No operator is called here.
  settings.bench.guard_mode = "off";
  ReproWriter(settings, registries, std::move(selection), progress).write(directory);
  return directory;
}

}  // namespace kb
