#pragma once

#include <CLI/CLI.hpp>
#include <functional>

#include "judge/settings.hpp"

namespace kb {

inline constexpr int exit_bad_input = 2;
inline constexpr int exit_harness_fault = 3;

struct Context {
  const Installation& installation;
  /// With the parts of all plugins, by the time that an Action runs.
  const Registries& registries;
  /// Adds more plugins to `registries`, named as for --plugin.
  std::function<void(const std::vector<std::string>& plugins)> load_plugins;
};

/// Runs a subcommand once its flags are parsed, and gives the exit status.
using Action = std::function<int()>;

// Each declares the flags of one subcommand.
Action define_eval(CLI::App& app, const Context& context);
Action define_list(CLI::App& app, const Context& context);
Action define_info(CLI::App& app, const Context& context);
Action define_config(CLI::App& app, const Context& context);
Action define_report(CLI::App& app, const Context& context);
Action define_new_task(CLI::App& app, const Context& context);
Action define_check_task(CLI::App& app, const Context& context);
Action define_calibrate(CLI::App& app, const Context& context);
Action define_check_submission(CLI::App& app, const Context& context);
Action define_repro(CLI::App& app, const Context& context);
Action define_golden_submission(CLI::App& app, const Context& context);
Action define_profile(CLI::App& app, const Context& context);
Action define_doctor(CLI::App& app, const Context& context);
Action define_pipeline(CLI::App& app, const Context& context);
Action define_serve(CLI::App& app, const Context& context);
Action define_leaderboard(CLI::App& app, const Context& context);
Action define_compare(CLI::App& app, const Context& context);
Action define_ray_node(CLI::App& app, const Context& context);

/// --bench-name, --task-dir, --operator and --level.
void add_selection_flags(CLI::App& app, Settings& settings);

/// The flag for an option of judge/options.hpp. `alias` is a second flag for it.
CLI::Option* add_setting(CLI::App& app, Settings& settings, std::string_view name,
                         const std::string& alias = {});

/// Like add_option, for a path, whose text CLI11 would otherwise unquote.
CLI::Option* add_path(CLI::App& app, const std::string& names, fs::path& path,
                      const std::string& description);

/// Columns that fit their widest cell. The first row is the heading.
void print_table(const std::vector<std::vector<std::string>>& rows);

/// To standard error, as "kernel-bench: ...".
void print_problem(std::string_view message);

}  // namespace kb
