#pragma once

#include <charconv>

#include "cli/command.hpp"

namespace kb {

struct EvalOptions {
  Settings settings;
  /// These take the place of the bench's own, if given.
  std::optional<std::string> checker;
  std::optional<std::string> scoring_scheme;
  std::string golden_precision;

  std::string device = "cpu";
  bool skip_install = false;
  bool verbose = false;

  fs::path output_dir;
  std::string eval_code;
  std::string agent_skill;
  std::string base_model;
  std::string harness;
};

void add_eval_flags(CLI::App& app, EvalOptions& options);

void add_case_flag(CLI::App& app, Filter& filter, const std::string& names = "--case-id");

/// --eval-seed. `fallback` tells what is used without it.
void add_seed_flag(CLI::App& app, Settings& settings, std::string_view fallback);

void add_distribution_flag(CLI::App& app, Settings& settings);
/// `name` becomes a key of golden_precisions().
void add_precision_flag(CLI::App& app, std::string& name);
void add_timeout_flag(CLI::App& app, Settings& settings);
/// The sandbox, the guard, the timeouts and the memory limit.
void add_limit_flags(CLI::App& app, Settings& settings);
void add_cache_flags(CLI::App& app, Settings& settings);

/// Fills in the bench and the installation.
void resolve_settings(Settings& settings, const Context& context);

/// Unlike CLI11's own conversion, refuses NaN and does not read "010" as octal.
template <typename Number>
Number parse_number(const std::string& flag, const std::string& text, Number least, Number most) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() ||
      !(value >= least && value <= most)) {
    throw InputError("{}: '{}' is not {} from {} to {}", split(flag, ',').front(), text,
                     std::is_integral_v<Number> ? "a whole number" : "a number", least, most);
  }
  return value;
}

template <typename Number, typename Destination>
CLI::Option* add_number(CLI::App& app, const std::string& flag, Destination& destination,
                        Number least, Number most, const std::string& description) {
  CLI::Option* option = app.add_option_function<std::string>(
      flag,
      [=, &destination](const std::string& text) {
        destination = parse_number(flag, text, least, most);
      },
      description);
  if constexpr (std::is_arithmetic_v<Destination>) option->default_str(fmt::to_string(destination));
  return option->type_name("N");
}

}  // namespace kb
