#include "pipeline/pipeline.hpp"

#include <algorithm>

#include "device/cpu.hpp"
#include "judge/preparation.hpp"
#include "judge/versions.hpp"
#include "judge/warm_workers.hpp"
#include "pipeline/closing.hpp"
#include "pipeline/summary.hpp"
#include "report/field.hpp"

namespace kb {
namespace {

/// A pipeline file with its tasks.
struct LoadedPipeline {
  LoadedPipeline(const fs::path& file, const fs::path& base, const PipelineHost& host)
      : config(read_pipeline_config(file, base, host.settings)) {
    if (!config.plugins.empty()) {
      // Loading starts afresh, so those of --plugin are named again.
      std::vector<std::string> plugins = host.registries.plugins.names;
      plugins.insert(plugins.end(), config.plugins.begin(), config.plugins.end());
      host.load_plugins(plugins);
    }
    resolve_bench(config.settings, host.registries);
    selection = select_runnable(config.settings, host.registries);
    assignments = make_assignments(config, selection, host.registries);
    plan = {{}, config.samples, config.feedback_rounds, config.stops_when_correct};
    for (const Assignment& assignment : assignments) plan.tasks.push_back(assignment.name);
  }

  /// From where the file names them, or from the copies that a run has made.
  void read_inputs(const RunDirectory* copies) {
    templates =
        copies ? read_file_set(copies->templates()) : templates_with_overrides(config.templates);
    for (Assignment& assignment : assignments) {
      if (assignment.optimises) {
        assignment.given = copies ? read_file_set(copies->start(assignment.name) / "submission")
                                  : read_start(config, selection, assignment);
      } else if (!assignment.is_model) {
        assignment.given = files_below(templates, config.target->name + "/scaffold");
      }
    }
  }

  /// What must stay as it is for the rounds of a run to be comparable.
  Json fixed_settings() const {
    const Settings& settings = config.settings;
    Json fixed{{"target", config.target->name},
               {"model", config.model},
               {"generator",
                std::holds_alternative<ChatConfig>(config.generator) ? "endpoint" : "command"},
               {"optimises", !config.start.empty()},
               {"stop_when_correct", config.stops_when_correct},
               {"bench", settings.bench_name},
               {"tasks_version", tasks_version(selection, settings)},
               {"scoring_scheme", settings.bench.scoring_scheme}};
    fixed.update(describe(settings));
    return fixed;
  }

  PipelineConfig config;
  Selection selection;
  std::vector<Assignment> assignments;
  RunPlan plan;
  FileSet templates;
};

void refuse_changes(const Json& before, const Json& now) {
  for (const auto& [key, value] : now.items()) {
    const Json& earlier = member_or_null(before, key.c_str());
    if (earlier == value || !before.contains(key)) continue;
    throw InputError(
        "cannot resume: {} was {} and is now {}, so the rounds would not be comparable", key,
        to_text(earlier), to_text(value));
  }
}

std::string hardware_text(const PipelineConfig& config, const Json& environment) {
  if (config.settings.device == "cpu") return cpu_description();
  const std::string card = Field(environment)["npu"].text();
  return card.empty() ? "an Ascend NPU" : card;
}

/// One `run` or `resume`, in a directory that it has locked.
class PipelineSession {
 public:
  PipelineSession(LoadedPipeline& pipeline, const RunDirectory& directory, const PipelineHost& host)
      : pipeline_(pipeline),
        directory_(directory),
        log_(host.log),
        keys_(pipeline.config.key_variables),
        judge_(with_warm_workers(pipeline.config.settings), host.registries, gate_),
        generator_(make_generator(pipeline)) {}

  const ApiKeys& keys() const { return keys_; }

  /// Gives what the run must find again when it is resumed.
  Json try_machine() {
    const Assignment& first = pipeline_.assignments.front();
    FileSet files = first.given;
    if (!first.optimises && !first.is_model) {
      files.merge(files_below(pipeline_.templates, first.target->name + "/example"));
    }
    const RunRecord run = judge_.try_machine(first, std::move(files));
    hardware_ = hardware_text(pipeline_.config, run.environment);
    return {{"hardware", run.hardware}};
  }

  void judge_starts() {
    for (const Assignment& assignment : pipeline_.assignments) {
      const fs::path place = directory_.start(assignment.name);
      if (!assignment.optimises || stored_result(place)) continue;
      const RoundResult result = judge_.judge_round(assignment, place, {});
      if (result.stage != RoundResult::Stage::judged) {
        throw InputError("the starting submission cannot be judged on {}. {}", assignment.name,
                         trim(read_file(place / "feedback.md")));
      }
      log_(fmt::format("{} at the start: {}", assignment.name, describe(result)));
    }
  }

  void generate() {
    const Campaign campaign{pipeline_.config,
                            pipeline_.plan,
                            directory_,
                            pipeline_.assignments,
                            pipeline_.templates,
                            hardware_,
                            *generator_,
                            judge_,
                            gate_,
                            log_};
    std::exception_ptr failure;
    try {
      run_rounds(campaign);
    } catch (...) {
      failure = std::current_exception();
    }
    collect_best(directory_, pipeline_.plan);
    if (!failure && !fs::exists(directory_.report_file()))
      write_closing_report(campaign, pipeline_.selection);
    write_file(directory_.path() / "summary.json", to_text(summarise_run(directory_), 2) + "\n");
    if (failure) std::rethrow_exception(failure);
  }

 private:
  static Settings with_warm_workers(Settings settings) {
    settings.warm_workers = make_warm_workers(settings.installation);
    return settings;
  }

  std::unique_ptr<DraftGenerator> make_generator(const LoadedPipeline& pipeline) const {
    const PipelineConfig& config = pipeline.config;
    if (std::holds_alternative<ChatConfig>(config.generator))
      return make_chat_generator(config, keys_);
    return make_agent_generator(config, keys_,
                                private_paths(config.settings, pipeline.selection.root));
  }

  LoadedPipeline& pipeline_;
  const RunDirectory& directory_;
  const PipelineLog& log_;
  /// Before the workers' parent starts, which would inherit them.
  ApiKeys keys_;
  MachineGate gate_;
  RoundJudge judge_;
  std::unique_ptr<DraftGenerator> generator_;
  std::string hardware_;
};

PipelineHost host_in(const RunDirectory& directory, PipelineHost host) {
  // Earlier runs and reports hold the same expected values.
  host.settings.also_private = {directory.path(), fs::absolute(host.settings.reports_dir)};
  host.settings.reports_dir = directory.path();
  return host;
}

void copy_inputs(const LoadedPipeline& pipeline, const RunDirectory& directory) {
  write_file_set(directory.templates(), pipeline.templates);
  for (const Assignment& assignment : pipeline.assignments) {
    if (assignment.optimises)
      write_file_set(directory.start(assignment.name) / "submission", assignment.given);
  }
}

}  // namespace

void start_pipeline(const fs::path& file, RunDirectory& directory, const PipelineHost& host) {
  LoadedPipeline pipeline(file, fs::absolute(file).parent_path(), host_in(directory, host));
  pipeline.read_inputs(nullptr);
  PipelineSession session(pipeline, directory, host);
  for (Assignment& assignment : pipeline.assignments) {
    for (auto& [path, given] : assignment.given)
      given.content = session.keys().redact(given.content);
  }
  directory.create();
  try {
    Json fixed = pipeline.fixed_settings();
    fixed.update(session.try_machine());
    write_file(directory.pipeline_file(), session.keys().redact(read_file(file)));
    copy_inputs(pipeline, directory);
    session.judge_starts();
    directory.write_manifest({{"format_version", pipeline_format_version},
                              {"framework_version", KERNEL_BENCH_VERSION},
                              {"base", pipeline.config.base.string()},
                              {"plan", to_json(pipeline.plan)},
                              {"fixed", fixed}});
  } catch (...) {
    // create() found it empty, so all of this is ours.
    for (const auto& entry : fs::directory_iterator(directory.path())) fs::remove_all(entry);
    throw;
  }
  host.log("The run is in " + directory.path().string());
  session.generate();
}

void resume_pipeline(RunDirectory& directory, const PipelineHost& host) {
  Json manifest = directory.read_manifest();
  directory.lock();
  LoadedPipeline pipeline(directory.pipeline_file(), Field(manifest)["base"].text(),
                          host_in(directory, host));
  refuse_changes(manifest["fixed"], pipeline.fixed_settings());
  const RunPlan earlier = plan_in(manifest);
  if (pipeline.plan.samples < earlier.samples ||
      pipeline.plan.feedback_rounds < earlier.feedback_rounds) {
    throw InputError("cannot resume: samples and feedback_rounds may be raised, but not lowered");
  }
  pipeline.read_inputs(&directory);
  PipelineSession session(pipeline, directory, host);
  refuse_changes(manifest["fixed"], session.try_machine());
  manifest["plan"] = to_json(pipeline.plan);
  directory.write_manifest(manifest);
  session.generate();
}

std::vector<std::string> first_prompts(const fs::path& file, const PipelineHost& host) {
  LoadedPipeline pipeline(file, fs::absolute(file).parent_path(), host);
  pipeline.read_inputs(nullptr);
  std::vector<std::string> prompts;
  for (const Assignment& assignment : pipeline.assignments) {
    const PromptWriter writer(pipeline.templates, assignment, hardware_text(pipeline.config, {}),
                              std::holds_alternative<AgentConfig>(pipeline.config.generator));
    prompts.push_back(writer.prompt(assignment.given,
                                    assignment.optimises ? "(Not evaluated in a dry run.)" : ""));
  }
  return prompts;
}

}  // namespace kb
