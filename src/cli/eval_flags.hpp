#pragma once

#include "base/number.hpp"
#include "cli/command.hpp"

namespace kb {

struct EvalOptions {
  Settings settings;
  bool skip_install = false;
  bool verbose = false;
  fs::path output_dir;
  std::string eval_code;
  fs::path junit_file;
  /// Where to evaluate, if not here.
  std::string ray_address;
  std::string remote_url;
};

void add_eval_flags(CLI::App& app, EvalOptions& options);

/// The flags that choose cards and say how they are profiled.
void add_device_flags(CLI::App& app, Settings& settings);
/// The flags that say how cases are checked and timed.
void add_judging_flags(CLI::App& app, Settings& settings);
void add_timeout_flag(CLI::App& app, Settings& settings);
/// The sandbox, the guard, the timeouts and the memory limit.
void add_limit_flags(CLI::App& app, Settings& settings);
void add_cache_flags(CLI::App& app, Settings& settings);

/// Fills in the bench and the installation. Throws InputError for an unknown name.
void resolve_settings(Settings& settings, const Context& context);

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
