#include "suite/model_tasks.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

#include "suite/discovery.hpp"
#include "suite/document.hpp"

namespace kb {
namespace {

constexpr const char* answer_file = "ai_op.py";

std::optional<int> number_in_name(std::string_view text) {
  int number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const bool is_whole = error == std::errc() && end == text.data() + text.size() && number >= 0;
  return is_whole ? std::optional(number) : std::nullopt;
}

std::optional<int> level_named(const fs::path& directory) {
  constexpr std::string_view prefix = "level";
  const std::string name = to_lower(directory.filename().native());
  return name.starts_with(prefix) ? number_in_name(name.substr(prefix.size())) : std::nullopt;
}

std::optional<int> problem_number(const fs::path& file) {
  return number_in_name(split(file.stem().native(), '_').front());
}

/// Answers often keep the task's `Model` beside their `ModelNew`.
bool defines_only_model(std::string code) {
  constexpr std::string_view opening = "class Model";
  std::ranges::replace(code, '\r', '\n');
  bool found = false;
  for (const std::string_view line : split(code, '\n')) {
    if (!line.starts_with(opening)) continue;
    const std::string_view rest = line.substr(opening.size());
    const std::string_view suffix = trim(rest.substr(0, rest.find_first_of("(:")));
    if (suffix == "New") return false;
    found = found || suffix.empty();
  }
  return found;
}

std::optional<TaskSpec> read_model_task(const fs::path& file, const fs::path& root) {
  const std::string stem = file.stem();
  TaskSpec task{.id = file.lexically_relative(root).replace_extension(),
                .directory = file,
                .name = model_task_name(stem),
                .function_name = stem,
                .level = level_named(file.parent_path()).value_or(1)};
  try {
    if (!defines_only_model(read_document(file))) return std::nullopt;
  } catch (const InputError& error) {
    task.error = error.what();
  }
  return task;
}

/// How many of the selected tasks have each stem, and each name.
struct Namesakes {
  std::map<std::string, int> stems;
  std::map<std::string, int> names;
};

/// Where a directory of answers may have that to `task`, in order of preference.
std::vector<fs::path> answer_places(const TaskSpec& task, const Namesakes& namesakes) {
  std::vector<std::string> names{task.id};
  if (namesakes.stems.at(task.function_name) == 1) names.push_back(task.function_name);
  if (namesakes.names.at(task.name) == 1) names.push_back(task.name);
  std::vector<fs::path> places;
  for (const std::string& name : names) {
    places.insert(places.end(), {fs::path(name) / answer_file, name + ".py"});
  }
  // As KernelBench's own scripts save them.
  if (const auto number = problem_number(task.directory)) {
    places.emplace_back(fmt::format("level_{}_problem_{}_sample_0_kernel.py", task.level, *number));
  }
  return places;
}

Json find_answers(const fs::path& directory, const std::vector<TaskSpec>& tasks) {
  Namesakes namesakes;
  for (const TaskSpec& task : tasks) {
    ++namesakes.stems[task.function_name];
    ++namesakes.names[task.name];
  }
  Json answers = Json::object();
  for (const TaskSpec& task : tasks) {
    const std::vector<fs::path> places = answer_places(task, namesakes);
    const auto found = std::ranges::find_if(places, [&](const fs::path& place) {
      std::error_code absent;
      return fs::is_regular_file(directory / place, absent) &&
             !fs::equivalent(directory / place, task.directory, absent);
    });
    if (found != places.end()) append_entry(answers, task.id, found->string());
  }
  return answers;
}

Json lone_answer(const fs::path& file, const std::vector<TaskSpec>& tasks) {
  if (tasks.size() > 1) {
    throw InputError("{} answers one task, but {} are selected; name it with --operator",
                     file.string(), tasks.size());
  }
  return {{tasks.front().id, file.filename().string()}};
}

Staging stage_references(const std::vector<TaskSpec>& tasks) {
  Staging staging{.directory = tasks.front().root,
                  .parts = std::vector<fs::path>(),
                  .warnings = {"No submission was named, so each reference was judged against "
                               "itself."}};
  Json& models = staging.script["models"] = Json::object();
  for (const TaskSpec& task : tasks) {
    const fs::path& file =
        staging.parts->emplace_back(task.directory.lexically_relative(task.root));
    append_entry(models, task.id, file.string());
  }
  return staging;
}

}  // namespace

bool is_python_file(const fs::path& path) { return to_lower(path.extension().native()) == ".py"; }

std::string model_task_name(std::string_view stem) {
  std::vector<std::string_view> pieces = split(stem, '_');
  if (pieces.size() > 1 && number_in_name(pieces.front())) pieces.erase(pieces.begin());
  if (pieces.size() > 1 && number_in_name(pieces.back())) pieces.pop_back();
  std::string name;
  for (const std::string_view piece : pieces) {
    if (piece.empty()) continue;
    name += static_cast<char>(std::toupper(static_cast<unsigned char>(piece.front())));
    name += to_lower(piece.substr(1));
  }
  return name.empty() ? std::string(stem) : name;
}

std::optional<SuitePath> ModelTaskLoader::locate(const fs::path& path,
                                                 const fs::path& /*usual*/) const {
  const bool is_file = !fs::is_directory(path);
  fs::path root = is_file ? path.parent_path() : path;
  if (level_named(root)) root = root.parent_path();
  if (root != path) {
    fs::path filter = path.lexically_relative(root);
    return SuitePath{root, is_file ? filter.replace_extension() : filter};
  }
  // The rest of a checkout has models too, as examples for prompts.
  while (fs::is_directory(fs::symlink_status(root / "KernelBench"))) root /= "KernelBench";
  return SuitePath{root, ""};
}

std::vector<TaskSpec> ModelTaskLoader::list_tasks(const SuitePath& suite) const {
  const fs::path root = plain_path(suite.root);
  std::vector<TaskSpec> tasks;
  for (const Listing& listing : list_tree(root)) {
    std::vector<fs::path> names(listing.names.begin(), listing.names.end());
    std::ranges::stable_sort(names, {}, problem_number);
    for (const fs::path& name : names) {
      if (!is_python_file(name) || name == answer_file || name.native().starts_with('_') ||
          name.native().starts_with('.')) {
        continue;
      }
      if (auto task = read_model_task(listing.directory / name, root)) {
        tasks.push_back(std::move(*task));
      }
    }
  }
  return tasks;
}

std::vector<CaseSpec> ModelCaseLoader::list_cases(const TaskSpec& task) const {
  return {{.id = task.id + "_1", .number = 1, .note = "inputs from get_inputs()"}};
}

std::optional<Target> ModelMatcher::match(const TaskSpec& task, const Exports& exports) const {
  if (std::ranges::count(exports.tasks, task.id) == 0) return std::nullopt;
  return Target{Target::Place::model, task.id};
}

std::optional<Staging> ModelMatcher::stage(const StagingRequest& request) const {
  const fs::path& source = request.source;
  if (source.empty()) return stage_references(request.tasks);
  const bool is_file = fs::is_regular_file(source);
  Json answers = is_file ? lone_answer(source, request.tasks) : find_answers(source, request.tasks);
  if (answers.empty() && fs::is_regular_file(source / answer_file)) {
    answers = lone_answer(source / answer_file, request.tasks);
  }
  if (answers.empty()) {
    throw InputError("{} has no {}, and no file for a selected task, such as {}", source.string(),
                     answer_file, (fs::path(request.tasks.front().id) / answer_file).string());
  }
  Staging staging{.directory = is_file ? source.parent_path() : source,
                  .script = {{"models", answers}}};
  if (is_file || request.is_among_tasks) {
    staging.parts.emplace();
    for (const Json& file : answers) staging.parts->emplace_back(file.get<std::string>());
  }
  return staging;
}

}  // namespace kb
