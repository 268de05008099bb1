#include "pipeline/config.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>

#include "base/number.hpp"
#include "judge/options.hpp"
#include "pipeline/templates.hpp"
#include "suite/yaml.hpp"

namespace kb {
namespace {

using KeyNames = std::vector<std::string>;

/// The keys of `tasks`, and the options that they set.
const std::map<std::string, std::string> task_options{
    {"bench", "bench_name"}, {"operators", "operator"}, {"levels", "level"}, {"cases", "case_id"}};

const KeyNames chat_keys{
    "endpoint", "model",         "api_key_env", "parameters",       "stream",        "timeout",
    "retries",  "continuations", "proxy",       "allow_plain_http", "shares_machine"};
const KeyNames agent_keys{"command",  "model",   "api_key_env", "env",           "pass_env",
                          "readable", "timeout", "sandbox",     "shares_machine"};
const KeyNames top_keys{
    "tasks",    "target",       "generator", "samples",   "feedback_rounds", "stop_when_correct",
    "parallel", "token_budget", "start",     "templates", "plugins",         "evaluation"};

bool is_one_of(const std::string& key, const KeyNames& names) {
  return std::ranges::count(names, key) > 0;
}

/// Where a key belongs that people write elsewhere, or indent wrongly. Empty for any other.
std::string_view usual_place_of(const std::string& key) {
  if (is_one_of(key, {"temperature", "top_p", "top_k", "max_tokens", "max_completion_tokens",
                      "seed", "stop", "reasoning_effort"})) {
    return "under an endpoint's `parameters`";
  }
  if (is_one_of(key, top_keys)) return "at the top, not indented";
  if (is_one_of(key, chat_keys) != is_one_of(key, agent_keys) && key != "sandbox") {
    return is_one_of(key, chat_keys) ? "under a `generator` with an `endpoint`"
                                     : "under a `generator` with a `command`";
  }
  if (std::ranges::count(all_options(), key, &Option::name) > 0) return "under `evaluation`";
  return is_one_of(key, chat_keys) ? "under `generator`" : "";
}

void refuse_other_keys(const Node& mapping, const KeyNames& known) {
  std::set<std::string> seen;
  for (const Node& entry : mapping.as_mapping().items()) {
    const std::string key = to_lower(entry.key);
    if (!seen.insert(key).second) throw Malformed(entry.line, "'{}' is set twice", key);
    if (is_one_of(key, known)) continue;
    // The selection has names of its own for some options.
    const std::string_view place =
        to_lower(mapping.key) == "tasks" && !is_one_of(key, top_keys) ? "" : usual_place_of(key);
    if (!place.empty()) throw Malformed(entry.line, "'{}' belongs {}", key, place);
    throw Malformed(entry.line, "unknown key '{:.60}'; the nearest is '{}', and all are: {}",
                    entry.key, nearest(key.substr(0, 60), known, 1).front(), join(known));
  }
}

/// Runs `read`, and gives its InputError the line of `node`.
template <typename Read>
auto at_line_of(const Node& node, Read read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw Malformed(node.line, "{}", error.what());
  }
}

template <typename Destination, typename Number>
void read_number(const Node& mapping, const char* key, Destination& value, Number least,
                 Number most) {
  const Node* node = mapping.find(key);
  if (node == nullptr) return;
  // By way of its value, since YAML also spells numbers as 1_000 and 2.0e+6.
  const std::optional<int64_t> whole = integer_in(*node);
  const std::string text = whole               ? std::to_string(*whole)
                           : node->is_scalar() ? node->text
                                               : describe(*node);
  value = at_line_of(*node, [&] { return parse_number(key, text, least, most); });
}

void read_switch(const Node& mapping, const char* key, bool& value) {
  if (const Node* node = mapping.find(key)) value = node->as_bool();
}

/// The items of a list, or a scalar as the only one.
std::span<const Node> one_or_more(const Node* node) {
  if (node == nullptr) return {};
  return node->is_list() ? node->items() : std::span(node, 1);
}

const std::string& plain_text(const Node& node) {
  if (!node.is_scalar() || node.text.find('\0') != std::string::npos) {
    throw Malformed(node.line, "expected plain text, not {}; put it in quotes", describe(node));
  }
  return node.text;
}

fs::path path_from(const fs::path& base, const Node& node) {
  const std::string& text = node.as_text();
  const char* home = std::getenv("HOME");
  if (home != nullptr && text.starts_with("~/")) return fs::path(home) / text.substr(2);
  return (base / text).lexically_normal();
}

/// The text is never repeated, since people paste the key itself here.
std::string variable_name(const Node& node, std::string_view key, bool allows_lower_case) {
  const std::string allowed = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
  if (node.text.starts_with('$')) throw Malformed(node.line, "{} takes a name without '$'", key);
  if (!node.is_scalar() || node.text.empty() ||
      node.text.find_first_not_of(allows_lower_case ? allowed + to_lower(allowed) : allowed) !=
          std::string::npos) {
    throw Malformed(node.line, "{} takes the name of an environment variable{}, not its value", key,
                    allows_lower_case ? "" : " in capitals");
  }
  return node.text;
}

void set_option(Settings& settings, const std::string& name, const Node& value) {
  at_line_of(value, [&] { apply_options(settings, {{name, to_json(value)}}); });
}

void read_tasks(const Node& tasks, PipelineConfig& config) {
  Settings& settings = config.settings;
  if (tasks.is_scalar() && to_lower(tasks.text) == "all") return;
  const auto refuse_empty = [](const Node& node) {
    if (node.is_null() || (!node.is_scalar() && node.items().empty())) {
      throw Malformed(node.line, "{} is empty; `tasks: all` selects the whole suite", node.key);
    }
  };
  refuse_empty(tasks);
  if (!tasks.is_mapping()) return set_option(settings, "operator", tasks);
  refuse_other_keys(tasks, {"bench", "dir", "operators", "levels", "cases"});
  for (const Node& entry : tasks.items()) {
    refuse_empty(entry);
    if (const std::string key = to_lower(entry.key); key != "dir") {
      set_option(settings, task_options.at(key), entry);
    } else if (const fs::path beside = path_from(config.base, entry); fs::exists(beside)) {
      settings.filter.task_dir = beside;
    } else {
      // One of the installation's, such as examples/tasks.
      settings.filter.task_dir = entry.text;
    }
  }
}

void read_evaluation(const Node& evaluation, const fs::path& base, Settings& settings) {
  for (const Node& entry : evaluation.as_mapping().items()) {
    // As a flag is written, too.
    std::string name = to_lower(entry.key);
    std::ranges::replace(name, '-', '_');
    if (name == "cache_dir") {
      settings.cache_dir = path_from(base, entry);
      continue;
    }
    for (const auto& [key, option] : task_options) {
      if (name == option)
        throw Malformed(entry.line, "{} belongs under tasks, as '{}'", option, key);
    }
    set_option(settings, name, entry);
  }
}

Json read_parameters(const Node& parameters) {
  Json json = to_json(parameters.as_mapping());
  for (const Node& entry : parameters.items()) {
    if (is_one_of(entry.key, {"model", "messages", "stream", "n"})) {
      throw Malformed(entry.line, "'{}' cannot be among the parameters; the pipeline sets it",
                      entry.key);
    }
    // YAML 1.1 takes 1e-5 for a string.
    if (const auto number = number_in(entry);
        number && entry.type == Node::Type::string && entry.text.find("e-") != std::string::npos) {
      json[entry.key] = static_cast<double>(*number);
    }
  }
  return json;
}

Url read_url(const Node& node) {
  return at_line_of(node, [&] { return parse_url(node.key, node.text); });
}

ChatConfig read_chat(const Node& generator, PipelineConfig& config) {
  refuse_other_keys(generator, chat_keys);
  const Node& endpoint = generator.require("endpoint");
  ChatConfig chat{.endpoint = read_url(endpoint)};
  constexpr std::string_view route = "/chat/completions";
  if (!chat.endpoint.path.ends_with(route)) chat.endpoint.path += route;
  config.model = generator.require("model").as_text();
  config.generator_is_local = chat.endpoint.is_loopback();
  if (const Node* proxy = generator.find("proxy")) {
    chat.proxy = read_url(*proxy);
    if (chat.proxy->is_secure) {
      throw Malformed(proxy->line, "a proxy is reached by http://, also for an https:// endpoint");
    }
  }
  if (const Node* parameters = generator.find("parameters"))
    chat.parameters = read_parameters(*parameters);
  read_switch(generator, "stream", chat.streams);
  read_number(generator, "timeout", chat.timeout_seconds, 0.001, 1e6);
  read_number(generator, "retries", chat.retries, 0, 1000);
  read_number(generator, "continuations", chat.continuations, 0, 20);

  if (config.key_variables.size() > 1) throw Malformed(generator.line, "an endpoint takes one key");
  bool allows_plain = false;
  read_switch(generator, "allow_plain_http", allows_plain);
  const bool stays_here = chat.endpoint.is_loopback() && !chat.proxy;
  if (!config.key_variables.empty() && !chat.endpoint.is_secure && !stays_here && !allows_plain) {
    throw Malformed(endpoint.line,
                    "the key would cross the network unencrypted; use https, or set "
                    "`allow_plain_http: true` on a network that you trust");
  }
  return chat;
}

AgentConfig read_agent(const Node& generator, PipelineConfig& config) {
  refuse_other_keys(generator, agent_keys);
  AgentConfig agent;
  if (const Node* model = generator.find("model")) config.model = model->as_text();
  const auto argument = [&](const Node& node) {
    KeyNames known{"prompt_file", "submission_dir", "task_dir", "pipeline_dir", "operator"};
    if (!config.model.empty()) known.emplace_back("model");
    at_line_of(node, [&] { check_placeholders(plain_text(node), known); });
    return node.text;
  };
  const Node& command = generator.require("command").as_list();
  for (const Node& item : command.items()) agent.command.push_back(argument(item));
  if (agent.command.empty()) throw Malformed(command.line, "command is empty");
  if (const Node* variables = generator.find("env")) {
    for (const Node& entry : variables->as_mapping().items()) {
      agent.environment[variable_name(Node::string(entry.key, entry.line), "env", true)] =
          argument(entry);
    }
  }
  for (const Node& name : one_or_more(generator.find("pass_env"))) {
    agent.passed_variables.push_back(variable_name(name, "pass_env", true));
  }
  for (const Node& path : one_or_more(generator.find("readable"))) {
    agent.readable.push_back(path_from(config.base, path));
  }
  read_number(generator, "timeout", agent.timeout_seconds, 0.001, 1e6);
  read_switch(generator, "sandbox", agent.sandboxed);
  return agent;
}

void read_generator(const Node& generator, PipelineConfig& config) {
  for (const Node& name : one_or_more(generator.as_mapping().find("api_key_env"))) {
    config.key_variables.push_back(variable_name(name, "api_key_env", false));
  }
  if (!generator.find("endpoint") == !generator.find("command")) {
    throw Malformed(generator.line,
                    "generator needs either `endpoint`, the URL of a chat API, or `command`, an "
                    "agent to run");
  }
  if (generator.find("endpoint")) {
    config.generator = read_chat(generator, config);
  } else {
    config.generator = read_agent(generator, config);
  }
  read_switch(generator, "shares_machine", config.generator_is_local);
}

void read_pipeline(const Node& root, PipelineConfig& config) {
  if (root.is_null()) throw Malformed(root.line, "the file is empty");
  refuse_other_keys(root, top_keys);
  Settings& settings = config.settings;
  read_tasks(root.require("tasks"), config);
  const Node& target = root.require("target");
  config.target = at_line_of(target, [&] { return &find_target(target.as_text()); });
  read_generator(root.require("generator"), config);

  settings.labels = {.base_model = config.model, .harness = "kernel-bench pipeline"};
  if (const Node* evaluation = root.find("evaluation"))
    read_evaluation(*evaluation, config.base, settings);
  if (settings.device.empty()) settings.device = config.target->device;
  if (settings.device != config.target->device) {
    throw Malformed(target.line, "the target {} runs on the device {}, not on {}",
                    config.target->name, config.target->device, settings.device);
  }

  read_number(root, "samples", config.samples, 1, 1000);
  read_number(root, "feedback_rounds", config.feedback_rounds, 0, 200);
  read_number(root, "parallel", config.parallel, 1, 256);
  read_number(root, "token_budget", config.token_budget, int64_t{1}, int64_t{1} << 50);
  config.stops_when_correct = !settings.timed;
  read_switch(root, "stop_when_correct", config.stops_when_correct);
  for (const Node& plugin : one_or_more(root.find("plugins"))) {
    const fs::path file = path_from(config.base, plugin);
    config.plugins.push_back(fs::is_regular_file(file) ? file.string() : plugin.text);
  }
  if (const Node* start = root.find("start")) config.start = path_from(config.base, *start);
  if (const Node* templates = root.find("templates"))
    config.templates = path_from(config.base, *templates);
}

}  // namespace

PipelineConfig read_pipeline_config(const fs::path& file, const fs::path& base, Settings settings) {
  PipelineConfig config{.base = base, .settings = std::move(settings)};
  const Node root = read_yaml(file);
  try {
    read_pipeline(root, config);
  } catch (const Malformed& fault) {
    throw InputError("{}", fault.in(file));
  }
  return config;
}

}  // namespace kb
