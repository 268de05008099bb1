#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "accelerator/ascend_host.hpp"
#include "pipeline/generator.hpp"
#include "pipeline/run_directory.hpp"
#include "process/deadline.hpp"
#include "submission/build.hpp"

namespace kb {
namespace {

constexpr size_t longest_agent_log = size_t{64} << 20;

/// Outside the run directory, which the agent must not see. Only `open` is the agent's.
struct AgentWorkspace {
  TemporaryDirectory root;
  fs::path open = root.path() / "workspace";
  fs::path home = open / "home";
  fs::path submission = open / "submission";
  fs::path task = open / "task";
  fs::path prompt = open / "prompt.md";
  fs::path log = root.path() / "log";
};

fs::path find_agent(const std::string& name, const fs::path& base, std::string_view search_path) {
  std::vector<fs::path> places{base / name};
  if (name.find('/') == std::string::npos) {
    places.clear();
    for (const fs::path directory : split(search_path, ':'))
      places.push_back(fs::absolute(directory / name));
  }
  for (const fs::path& place : places) {
    if (fs::is_regular_file(place) && access(place.c_str(), X_OK) == 0) return place;
  }
  throw InputError("the agent's program '{}' is not found, or is not executable", name);
}

std::string read_log_end(const fs::path& file) {
  const Descriptor log(open(file.c_str(), O_RDONLY | O_CLOEXEC), "cannot read the agent's log");
  const size_t size = fs::file_size(file);
  std::string text(std::min(size, longest_agent_log), '\0');
  if (pread(log.get(), text.data(), text.size(), static_cast<off_t>(size - text.size())) < 0) {
    throw_errno("cannot read the agent's log");
  }
  return text;
}

fs::path agent_log(const fs::path& round, int attempt) {
  return round / fmt::format("agent-{}.log", attempt);
}

/// Counts every session of the round, those that failed too. Gives their number.
int count_sessions(const Commission& commission) {
  TokenUsage usage;
  int attempts = 0;
  for (; fs::exists(agent_log(commission.directory, attempts)); ++attempts) {
    usage += usage_in_log(read_file(agent_log(commission.directory, attempts)));
  }
  if (attempts > 0) commission.count(usage);
  return attempts;
}

class AgentGenerator final : public DraftGenerator {
 public:
  AgentGenerator(const PipelineConfig& config, const ApiKeys& keys,
                 const std::vector<fs::path>& secret)
      : config_(config),
        agent_(std::get<AgentConfig>(config.generator)),
        keys_(keys),
        environment_(python_environment(config.settings.installation)) {
    program_ =
        find_agent(fill_placeholders(agent_.command.front(), {{"pipeline_dir", config.base}}),
                   config.base, environment_.at("PATH"));
    for (const std::string& name : agent_.passed_variables) {
      if (const char* value = std::getenv(name.c_str())) environment_[name] = value;
    }
    for (const auto& [name, key] : keys.values()) environment_[name] = key;
    if (agent_.sandboxed) confine(secret);
  }

  Draft generate(const Commission& commission) const override {
    const fs::path done = commission.directory / "agent.json";
    const fs::path kept = commission.directory / "submission";
    const int attempt = count_sessions(commission);
    if (fs::exists(done)) return {read_file_set(kept), read_stored_json(done).at("problems")};

    const AgentWorkspace workspace;
    const Ending ending = run_agent(commission, workspace);
    const std::string log = keys_.redact(read_log_end(workspace.log));
    write_durably(agent_log(commission.directory, attempt), log);
    count_sessions(commission);
    if (ending.cause == Ending::Cause::interrupted) {
      throw GenerationError(GenerationError::Reach::run, "interrupted");
    }
    Draft draft = collect(workspace.submission, commission.current);
    const bool ended_well = ending.cause == Ending::Cause::exited && ending.code == 0;
    // An agent that is logged out or has no credit left has not failed at the task.
    if (!ended_well && ending.cause != Ending::Cause::timed_out &&
        draft.files == commission.current) {
      throw GenerationError(GenerationError::Reach::sample,
                            fmt::format("the agent {} and changed no file. Its last words:\n{}",
                                        describe(ending), last_lines(log, 5)));
    }
    if (!ended_well)
      commission.note(
          fmt::format("the agent {}; its files are judged as they are", describe(ending)));
    write_file_set(kept, draft.files);
    write_durably(done, to_text({{"ending", describe(ending)}, {"problems", draft.problems}}, 2));
    return draft;
  }

 private:
  void confine(const std::vector<fs::path>& secret) {
    try {
      confinement_.mechanism = pick_sandbox();
    } catch (const InputError& error) {
      throw InputError("{}\nFor an agent, that is `sandbox: off` under `generator`", error.what());
    }
    confinement_.has_network = true;
    confinement_.hidden = secret;
    confinement_.readable = agent_.readable;
    confinement_.readable.push_back(program_);
    for (const fs::path& path : confinement_.readable) {
      if (!fs::exists(path)) throw InputError("readable: {} does not exist", path.string());
      for (const fs::path& closed : secret) {
        if (!is_within(fs::canonical(path), closed)) continue;
        throw InputError("an agent may not read {}, since {} holds what a submission must not know",
                         path.string(), closed.string());
      }
    }
    // What a build has, so that the agent can try its work.
    const auto readable = std::back_inserter(confinement_.readable);
    std::ranges::copy(config_.settings.installation.import_paths, readable);
    std::ranges::copy(ascend_toolkit_paths(), readable);
  }

  Ending run_agent(const Commission& commission, const AgentWorkspace& workspace) const {
    fs::create_directories(workspace.home);
    write_file_set(workspace.submission, commission.current);
    write_file_set(workspace.task, commission.assignment.task_files);
    write_file(workspace.prompt, commission.prompt);
    const Descriptor input(open(workspace.prompt.c_str(), O_RDONLY | O_CLOEXEC),
                           "cannot read the prompt");
    const Descriptor log(
        open(workspace.log.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600),
        "cannot write the agent's log");

    // A Child's own input is empty, and its own output keeps only the two ends of a transcript.
    Launch launch{
        .arguments = {"/bin/sh", "-c", R"(exec "$@" <&3 >&4 2>&4 3<&- 4>&-)", "sh", program_},
        .environment = environment_,
        .directory = workspace.submission,
        .descriptors = {input.get(), log.get()},
        .confinement = confinement_};
    if (agent_.sandboxed)
      launch.confinement.writable = {workspace.home, workspace.open, workspace.log};
    const Placeholders values{{"prompt_file", workspace.prompt},
                              {"submission_dir", workspace.submission},
                              {"task_dir", workspace.task},
                              {"pipeline_dir", config_.base},
                              {"operator", commission.assignment.task.spec.name},
                              {"model", config_.model}};
    for (const std::string& argument : std::span(agent_.command).subspan(1)) {
      launch.arguments.push_back(fill_placeholders(argument, values));
    }
    for (const auto& [name, value] : agent_.environment) {
      launch.environment[name] = fill_placeholders(value, values);
    }
    return Child(launch).wait_for_end(after_seconds(agent_.timeout_seconds));
  }

  /// No process of the agent is left to swap a file for a link meanwhile.
  Draft collect(const fs::path& directory, const FileSet& current) const {
    if (!fs::is_directory(fs::symlink_status(directory))) {
      return {current, {"the working directory was removed or replaced"}};
    }
    Draft draft;
    try {
      for (auto& [path, file] : read_file_set(directory, draft.problems)) {
        // A file with the key in its name could only be a way to carry it out.
        if (keys_.redact(path) != path) continue;
        draft.files[path] = {keys_.redact(std::move(file.content)), file.is_executable};
      }
    } catch (const std::system_error& error) {
      draft.problems.emplace_back(error.what());
    }
    if (draft.files.empty()) draft.files = current;
    for (std::string& problem : draft.problems) problem = keys_.redact(problem);
    return draft;
  }

  const PipelineConfig& config_;
  const AgentConfig& agent_;
  const ApiKeys& keys_;
  std::map<std::string, std::string> environment_;
  fs::path program_;
  Confinement confinement_;
};

}  // namespace

std::unique_ptr<DraftGenerator> make_agent_generator(const PipelineConfig& config,
                                                     const ApiKeys& keys,
                                                     const std::vector<fs::path>& secret) {
  return std::make_unique<AgentGenerator>(config, keys, secret);
}

}  // namespace kb
