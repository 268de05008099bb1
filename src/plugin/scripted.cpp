#include "plugin/scripted.hpp"

#include <algorithm>

#include "plugin/part_fields.hpp"
#include "suite/spec_fields.hpp"

namespace kb {
namespace {

class ScriptedPart {
 public:
  ScriptedPart(ScriptHost host, std::string name)
      : host_(std::move(host)), name_(std::move(name)) {}

 protected:
  Json call(const char* method, Json keywords = Json::object()) const {
    keywords["name"] = name_;
    return host_(method, keywords);
  }

 private:
  ScriptHost host_;
  std::string name_;
};

class ScriptedTaskLoader final : public TaskLoader, ScriptedPart {
 public:
  using ScriptedPart::ScriptedPart;

  std::optional<SuitePath> locate(const fs::path& path, const fs::path& usual) const override {
    if (usual.empty() || path == usual || !is_within(path, usual)) return SuitePath{path, ""};
    return SuitePath{usual, path.lexically_relative(usual)};
  }

  std::vector<TaskSpec> list_tasks(const SuitePath& suite) const override {
    std::vector<TaskSpec> tasks;
    for (const Json& fields : call("list_tasks", {{"root", suite.root.string()}})) {
      TaskSpec& task = tasks.emplace_back(task_from_fields(fields));
      const fs::path place = fields.at("rel_path").get<std::string>();
      task.directory = place == "." ? suite.root : suite.root / place;
    }
    // Plugins list files in whatever order the file system has them.
    std::ranges::sort(tasks, {}, &TaskSpec::id);
    return tasks;
  }
};

class ScriptedCaseLoader final : public CaseLoader, ScriptedPart {
 public:
  using ScriptedPart::ScriptedPart;

  std::vector<CaseSpec> list_cases(const TaskSpec& task) const override {
    TaskSpec copy = task;
    std::vector<CaseSpec> cases = std::move(list_all_cases({&copy, 1}).front());
    if (!copy.error.empty()) throw InputError("{}", copy.error);
    return cases;
  }

  std::vector<std::vector<CaseSpec>> list_all_cases(std::span<TaskSpec> tasks) const override {
    Json wanted = Json::array();
    for (const TaskSpec& task : tasks) wanted.push_back(Json::array({task.id, task.name}));
    const Json found =
        call("list_cases", {{"root", tasks.front().root.string()}, {"tasks", wanted}});
    std::vector<std::vector<CaseSpec>> cases(tasks.size());
    for (size_t i = 0; i < tasks.size(); ++i) {
      if (tasks[i].error.empty() && found.at(i).is_string()) tasks[i].error = found[i];
      if (!tasks[i].error.empty()) continue;
      for (const Json& fields : found[i]) cases[i].push_back(case_from_fields(tasks[i], fields));
    }
    return cases;
  }
};

class ScriptedGoldenLoader final : public GoldenLoader, ScriptedPart {
 public:
  using ScriptedPart::ScriptedPart;

  GoldenSource locate(const TaskSpec& task) const override {
    return {.file = task.directory,
            .script = call("pack_golden_loader",
                           {{"root", task.root.string()}, {"task", task_fields(task)}})};
  }
};

class ScriptedMatcher final : public Matcher, ScriptedPart {
 public:
  using ScriptedPart::ScriptedPart;

  std::optional<Target> match(const TaskSpec& task, const Exports& exports) const override {
    if (std::ranges::count(exports.tasks, task.id) == 0) return std::nullopt;
    return Target{Target::Place::matched, task.id};
  }

  std::optional<Staging> stage(const StagingRequest& request) const override {
    Json fields = Json::array();
    for (const TaskSpec& task : request.tasks) fields.push_back(task_fields(task));
    Staging staging{.directory = request.source,
                    .may_be_package = !request.source.empty() && !request.is_among_tasks,
                    .script = call("pack_matcher", {{"tasks", fields}})};
    if (staging.may_be_package) return staging;
    // Nobody knows where a plugin's goldens are, so only what is named as a submission is shown.
    staging.directory = request.tasks.front().root;
    staging.parts.emplace();
    for (const TaskSpec& task : request.tasks) {
      for (const std::string& name : request.submission_paths) {
        const fs::path path = (task.directory / name).lexically_normal();
        if (is_within(path, task.root))
          staging.parts->push_back(path.lexically_relative(task.root));
      }
    }
    return staging;
  }
};

class ScriptedChecker final : public Checker, ScriptedPart {
 public:
  using ScriptedPart::ScriptedPart;

  std::string description() const override { return call("describe_checker"); }
  Json script() const override { return call("pack_checker"); }

  OutputResult check(const Comparison&) const override {
    throw InputError("{} is written in Python, and cannot judge this kind of case",
                     script().at("label").get<std::string>());
  }
};

class ScriptedScheme final : public ScoringScheme, ScriptedPart {
 public:
  using ScriptedPart::ScriptedPart;

  std::string description() const override { return call("describe_scheme"); }

  std::optional<double> choose_baseline(const Json& fields, const CaseFacts& known) const override {
    return optional_number(
        call("choose_baseline", {{"fields", fields}, {"known", facts_fields(known)}}));
  }

  std::optional<double> score_case(const CaseFacts& facts) const override {
    return optional_number(call("score_case", {{"facts", facts_fields(facts)}}));
  }

  OperatorScore score_operator(std::span<const CaseFacts> cases, bool built) const override {
    if (cases.empty()) return {};
    Json fields = Json::array();
    for (const CaseFacts& facts : cases) fields.push_back(facts_fields(facts));
    return score_from_fields(call("score_operator", {{"cases", fields}, {"built", built}}));
  }
};

template <typename Scripted, typename Entry>
void add_scripted(const ScriptHost& host, const Json& names, Registry<Entry>& registry) {
  for (const Json& name : names) registry.add(name, std::make_shared<Scripted>(host, name));
}

}  // namespace

void add_scripted_parts(const ScriptHost& host, Registries& registries) {
  const Json all = host("manifest", Json::object());
  add_scripted<ScriptedTaskLoader>(host, all.at("task loader"), registries.task_loaders);
  add_scripted<ScriptedCaseLoader>(host, all.at("case loader"), registries.case_loaders);
  add_scripted<ScriptedGoldenLoader>(host, all.at("golden loader"), registries.golden_loaders);
  add_scripted<ScriptedMatcher>(host, all.at("matcher"), registries.matchers);
  add_scripted<ScriptedChecker>(host, all.at("checker"), registries.checkers);
  add_scripted<ScriptedScheme>(host, all.at("scoring scheme"), registries.schemes);
  for (const Json& bench : all.at("bench")) {
    try {
      registries.benches.add(bench.at("name"), bench_from_fields(bench.at("fields")));
    } catch (const InputError& error) {
      throw InputError("{}: {}", bench.at("label").get<std::string>(), error.what());
    }
  }
  registries.plugins = {.names = all.at("plugins"), .digest = all.at("digest")};
  for (const Json& path : all.at("private_paths")) {
    registries.plugins.private_paths.emplace_back(path.get<std::string>());
  }
}

}  // namespace kb
