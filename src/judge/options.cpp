#include "judge/options.hpp"

#include <algorithm>
#include <limits>

#include "base/number.hpp"

namespace kb {
namespace {

using Text = const std::string&;

constexpr int64_t largest_integer = std::numeric_limits<int64_t>::max();
constexpr int most_cards = 1024;

template <typename Value>
Json shown(const Value& value) {
  return value;
}

template <typename Value>
Json shown(const std::optional<Value>& value) {
  return or_null(value);
}

/// The position of `text` among `choices`, in any case.
size_t choose(Text label, Text text, const std::vector<std::string>& choices) {
  const auto found = std::ranges::find(choices, to_lower(text), to_lower);
  if (found == choices.end()) {
    throw InputError("{}: '{}' is not one of {}", label, text, join(choices));
  }
  return static_cast<size_t>(found - choices.begin());
}

template <typename Member, typename Number>
Option number(Text name, Member Settings::* member, Number least, Number most, Text help) {
  const auto set = [=](Settings& settings, Text text, Text label) {
    settings.*member = parse_number(label, text, least, most);
  };
  return {name, help, "N", false, set, [=](const Settings& it) { return shown(it.*member); }};
}

template <typename Member>
Option word(Text name, Member Settings::* member, Text help) {
  const auto set = [=](Settings& settings, Text text, Text) { settings.*member = text; };
  return {name, help, "NAME", false, set, [=](const Settings& it) { return shown(it.*member); }};
}

Option report_label(Text name, std::string Labels::* member) {
  const auto set = [=](Settings& settings, Text text, Text) { settings.labels.*member = text; };
  const auto get = [=](const Settings& it) { return Json(it.labels.*member); };
  return {name, "A label for the report", "TEXT", false, set, get};
}

Option choice(Text name, std::string Settings::* member, const std::vector<std::string>& choices,
              Text help) {
  const auto set = [=](Settings& settings, Text text, Text label) {
    settings.*member = choices[choose(label, text, choices)];
  };
  const auto get = [=](const Settings& it) { return Json(it.*member); };
  return {name, help, join(choices, "|"), false, set, get};
}

/// A switch that gives the member the value `when_on`.
Option toggle(Text name, bool Settings::* member, bool when_on, Text help) {
  const auto set = [=](Settings& settings, Text text, Text label) {
    settings.*member = (choose(label, text, {"true", "false"}) == 0) == when_on;
  };
  return {name, help, "", false, set, [=](const Settings& it) { return it.*member == when_on; }};
}

void add_level(Settings& settings, Text text, Text label) {
  const std::string level = to_lower(text);
  const std::string prefix = level.substr(0, level.size() - 1);
  if (level.empty() || level.back() < '1' || level.back() > '5' ||
      !(prefix.empty() || prefix == "l" || prefix == "level")) {
    throw InputError("{}: '{}' is not a level from 1 to 5", label, text);
  }
  settings.filter.levels.push_back(level.back() - '0');
}

void add_case(Settings& settings, Text text, Text label) {
  settings.filter.case_numbers.push_back(parse_number(label, text, int64_t{0}, largest_integer));
}

void add_card(Settings& settings, Text text, Text label) {
  settings.device_ids.push_back(parse_number(label, text, 0, most_cards));
}

void set_device(Settings& settings, Text text, Text label) {
  const std::vector<std::string> kinds{"auto", "cpu", "npu", "cuda"};
  const size_t colon = text.find(':');
  const size_t kind = choose(label, text.substr(0, colon), kinds);
  settings.device = kind == 0 ? "" : kinds[kind];
  if (colon != std::string::npos) add_card(settings, text.substr(colon + 1), label);
}

void set_distribution(Settings& settings, Text text, Text label) {
  const bool uniform = choose(label, text, {"uniform", "u", "normal", "norm", "gaussian", "n"}) < 2;
  settings.distribution = uniform ? Distribution::uniform : Distribution::normal;
}

std::vector<std::string> precision_names() {
  std::vector<std::string> names;
  for (const auto& entry : golden_precisions()) names.push_back(entry.first);
  return names;
}

void set_precision(Settings& settings, Text text, Text label) {
  const std::vector<std::string> names = precision_names();
  settings.golden_precision = golden_precisions().at(names[choose(label, text, names)]);
}

void set_sandbox(Settings& settings, Text text, Text label) {
  // YAML reads a bare `on` as true.
  settings.sandboxed = choose(label, text, {"on", "off", "true", "false"}) % 2 == 0;
}

std::vector<Option> make_options() {
  using S = Settings;
  return {
      word("bench_name", &S::bench_name, "The bench; see `config --list-benches`"),
      {"operator", "Operators by name, function, id or directory, with commas between", "NAME",
       true, [](S& it, Text text, Text) { it.filter.operators.push_back(text); },
       [](const S& it) { return it.filter.operators; }},
      {"level", "Levels, as in 1, L1 or level1", "N", true, add_level,
       [](const S& it) { return it.filter.levels; }},
      {"case_id", "Cases by number", "N", true, add_case,
       [](const S& it) { return it.filter.case_numbers; }},
      number("hidden", &S::hidden, 0, 10'000,
             "Also judge this many unseen cases of each operator, drawn from the key"),
      toggle("stop_at_first_failure", &S::stops_at_first_failure, true,
             "Count the cases after the first failing one as failed, without running them"),

      {"device", "cpu, npu or cuda [the NPU if there is one, else the CPU]", "NAME", false,
       set_device, [](const S& it) { return it.device.empty() ? "auto" : it.device; }},
      {"device_id", "Cards by number, with commas between [all healthy ones]", "N", true, add_card,
       [](const S& it) { return it.device_ids; }},
      number("processes_per_card", &S::processes_per_card, 1, 16,
             "Only one of them times at once [1 when timing, else 2]"),
      choice("perf_metric_strategy", &S::profile_strategy,
             {"kernel_details", "trace_view", "msprof_summary"},
             "The file of an Ascend profile that times are read from"),
      choice("profiler_level", &S::profiler_level, {"Level1", "Level2"}, "Of torch_npu.profiler"),
      toggle("no_freq_boost", &S::boosts_frequency, false,
             "Do not bring a card up to speed before profiling"),
      word("ray_hardware", &S::ray_hardware,
           "Use the Ray nodes whose hardware has this in its name [the most plentiful kind]"),

      toggle("no_perf", &S::timed, false, "Check only; time nothing"),
      number("warmup", &S::warmup, 0, 100'000, "Untimed calls of each case"),
      number("repeat", &S::repeat, 1, 100'000, "The fewest timed calls of each case"),
      number("eval_seed", &S::seed, int64_t{-1}, largest_integer,
             "A public seed, or -1 for a fresh secret key [this installation's secret key]"),
      {"input_dist", "How floats spread over their range", "uniform|normal", false,
       set_distribution,
       [](const S& it) { return it.distribution == Distribution::uniform ? "uniform" : "normal"; }},
      word("checker", &S::checker, "In place of the bench's own"),
      word("scoring_scheme", &S::scoring_scheme, "In place of the bench's own"),
      {"golden_precision", "In place of the bench's own", join(precision_names(), "|"), false,
       set_precision,
       [](const S& it) {
         return it.golden_precision ? Json(name_of(*it.golden_precision)) : Json();
       }},

      {"sandbox", "Confine the build and the submission", "on|off", false, set_sandbox,
       [](const S& it) { return it.sandboxed ? "on" : "off"; }},
      {"torch_op_guard_mode",
       "What happens when a kernel has PyTorch do its work [the bench's own, as a rule block]",
       "block|warn|off", false,
       [](S& it, Text text, Text label) {
         choose(label, text, {"block", "warn", "off"});
         it.guard_mode = to_lower(text);
       },
       [](const S& it) { return or_null(it.guard_mode); }},
      number("timeout_per_operator", &S::case_timeout_seconds, 0.001, 1e6,
             "Seconds for all the calls of one case"),
      number("build_timeout", &S::build_timeout_seconds, 0.001, 1e6, "Seconds for build.sh"),
      number("memory_limit", &S::memory_limit_gb, 0.001, 1e6,
             "GB for the build or the submission [half of what is free]"),
      number("cache_size", &S::cache_size_gb, 0.0, 1e6, "The cache's cap in GB"),

      report_label("agent_skill", &Labels::agent_skill),
      report_label("base_model", &Labels::base_model),
      report_label("harness", &Labels::harness),
  };
}

void clear_list(Settings& settings, std::string_view name) {
  if (name == "operator") settings.filter.operators.clear();
  if (name == "level") settings.filter.levels.clear();
  if (name == "case_id") settings.filter.case_numbers.clear();
  if (name == "device_id") settings.device_ids.clear();
}

}  // namespace

const std::vector<Option>& all_options() {
  static const std::vector<Option> options = make_options();
  return options;
}

const Option& find_option(std::string_view name) {
  const auto found = std::ranges::find(all_options(), name, &Option::name);
  if (found != all_options().end()) return *found;
  std::vector<std::string> names;
  for (const Option& option : all_options()) names.push_back(option.name);
  throw InputError("unknown option '{:.100}'; the nearest are {}", name,
                   join(nearest(name.substr(0, 100), names, 3)));
}

void apply_options(Settings& settings, const Json& options) {
  if (!options.is_object()) throw InputError("options must be a mapping from names to values");
  for (const auto& [name, value] : options.items()) {
    if (!value.is_null()) clear_list(settings, name);
    if (name == "device" && to_text(value).find(':') != std::string::npos)
      settings.device_ids.clear();
  }
  for (const auto& [name, value] : options.items()) {
    const Option& option = find_option(name);
    if (value.is_null()) continue;
    for (const Json& item : option.is_list&& value.is_array() ? value : Json::array({value})) {
      if (item.is_structured()) throw InputError("{} takes one plain value", name);
      const std::string text = item.is_string() ? item.get<std::string>() : to_text(item);
      if (!option.is_list) {
        option.set(settings, text, name);
        continue;
      }
      for (const auto part : split(text, ',')) option.set(settings, std::string(trim(part)), name);
    }
  }
}

Json options_of(const Settings& settings) {
  Json options = Json::object();
  for (const Option& option : all_options()) options[option.name] = option.get(settings);
  return options;
}

}  // namespace kb
