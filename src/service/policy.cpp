#include "service/policy.hpp"

#include <algorithm>

#include "judge/options.hpp"
#include "report/escape.hpp"
#include "report/wording.hpp"
#include "service/refusal.hpp"

namespace kb {
namespace {

constexpr size_t longest_label = 200;
constexpr int most_hidden_for_client = 100;

void require_plain_labels(const Labels& labels) {
  for (const std::string& label : {labels.base_model, labels.agent_skill, labels.harness}) {
    if (label.size() > longest_label || printable(label) != first_line(label)) {
      throw InputError("a label must be one line of UTF-8, of at most {} bytes", longest_label);
    }
  }
}

/// Empty if a client may move this option from the server's value to the job's.
std::string objection_to(const std::string& name, const Json& usual, const Json& chosen) {
  if (std::ranges::count(client_option_names(), name) == 0) {
    return "only the server's operator can set it";
  }
  if (usual.is_array() && !usual.empty()) return "the server's operator has made this selection";
  if (name == "eval_seed" && chosen != -1) {
    return "only -1, a fresh key, is allowed, since a submission could know a public seed's inputs";
  }
  if ((name == "timeout_per_operator" || name == "build_timeout") && chosen > usual) {
    return fmt::format("the server allows at most {:g} seconds", usual.get<double>());
  }
  if (name == "hidden" && chosen > most_hidden_for_client) {
    return fmt::format("a client may ask for at most {}", most_hidden_for_client);
  }
  // An operator may be named by its path, which would show what exists on the server.
  const auto is_path = [](const Json& item) {
    const auto& text = item.get_ref<const std::string&>();
    return text.starts_with('/') || text.find("..") != std::string::npos;
  };
  if (name == "operator" && std::ranges::any_of(chosen, is_path)) return "give a name, not a path";
  return "";
}

}  // namespace

const std::vector<std::string>& client_option_names() {
  static const std::vector<std::string> names{"base_model",
                                              "agent_skill",
                                              "harness",
                                              "operator",
                                              "level",
                                              "case_id",
                                              "hidden",
                                              "stop_at_first_failure",
                                              "no_perf",
                                              "warmup",
                                              "repeat",
                                              "eval_seed",
                                              "input_dist",
                                              "scoring_scheme",
                                              "torch_op_guard_mode",
                                              "timeout_per_operator",
                                              "build_timeout"};
  return names;
}

Settings settings_for_client(const Settings& server, const Json& options,
                             const Registries& registries) {
  Settings job = server;
  apply_options(job, options);
  require_plain_labels(job.labels);
  for (const Option& option : all_options()) {
    const Json usual = option.get(server);
    const Json chosen = option.get(job);
    if (chosen == usual) continue;
    if (const std::string why = objection_to(option.name, usual, chosen); !why.empty()) {
      throw RequestRefused(http_forbidden, "{}: {}", option.name, why);
    }
  }
  resolve_bench(job, registries);
  return job;
}

bool judges_alike(const Settings& server, const Settings& job) {
  const auto in_force = [](Settings settings) {
    settings.labels = {};
    // To name the bench's own choice is to change nothing.
    settings.guard_mode = settings.bench.guard_mode;
    settings.scoring_scheme = settings.bench.scoring_scheme;
    return options_of(settings);
  };
  return in_force(server) == in_force(job);
}

}  // namespace kb
