#include "cli/cli.hpp"

#include "cli/command.hpp"

namespace kb {
namespace {

constexpr const char* overview_examples = R"(Examples:
  kernel-bench eval examples/cpu_kernels
  kernel-bench list --level 1
  kernel-bench info --operator Softmax
  kernel-bench report reports/run.json

Exit status: 0 all passed; 1 the submission failed somewhere; 2 bad usage or input;
3 a task or harness fault.)";

struct Subcommand {
  const char* name;
  const char* summary;
  Action (*define)(CLI::App&, const Context&);
};

constexpr auto subcommands = std::to_array<Subcommand>({
    {"eval", "Build, check, time and score a submission", define_eval},
    {"list", "List the operators or cases of a suite", define_list},
    {"info", "Describe an operator and its cases", define_info},
    {"config", "Show the directories and the registered components", define_config},
    {"report", "Render a JSON report again", define_report},
    {"new-task", "Start a task from a small one that works", define_new_task},
    {"check-task", "Audit tasks: their files agree, and wrong kernels fail", define_check_task},
    {"calibrate", "Measure baselines and derive hardware bounds", define_calibrate},
    {"check-submission", "Check the layout, names and signatures of a submission",
     define_check_submission},
    {"repro", "Write out one case, for debugging a kernel", define_repro},
    {"golden-submission", "Package the goldens as a submission", define_golden_submission},
    {"profile", "Summarise an Ascend profile", define_profile},
    {"doctor", "Check the environment, the sandbox and each card", define_doctor},
    {"pipeline", "Have a model or an agent write kernels, and score them", define_pipeline},
    {"serve", "Evaluate submissions over HTTP, and show the leaderboards", define_serve},
    {"leaderboard", "Write leaderboards of JSON reports as static pages", define_leaderboard},
    {"compare", "List the regressions and gains between two reports", define_compare},
    {"ray-node", "", define_ray_node},
});

/// Newer versions of CLI11 would reflow the examples.
void keep_footer_lines(auto& formatter) {
  if constexpr (requires { formatter.enable_footer_formatting(false); }) {
    formatter.enable_footer_formatting(false);
  }
}

void add_plugin_flag(CLI::App& app, std::vector<std::string>& plugins) {
  const auto add = [&plugins](const std::vector<std::string>& names) {
    plugins.insert(plugins.end(), names.begin(), names.end());
  };
  app.add_option_function<std::vector<std::string>>(
         "--plugin", add, "Load a Python file or module, or a .so, that registers parts of a bench")
      ->allow_extra_args(false)
      ->take_all()
      ->type_name("FILE_OR_MODULE");
}

/// The innermost command that was named.
const CLI::App& command_in(const CLI::App& app) {
  return app.get_subcommands().empty() ? app : command_in(*app.get_subcommands().front());
}

std::string full_name(const CLI::App& app) {
  const CLI::App* parent = app.get_parent();
  return parent == nullptr ? app.get_name() : full_name(*parent) + " " + app.get_name();
}

std::vector<std::string> commands_of(const CLI::App& app) {
  std::vector<std::string> names;
  for (const CLI::App* command : app.get_subcommands({})) {
    if (!command->get_description().empty()) names.push_back(command->get_name());
  }
  return names;
}

std::string explain_stray(const CLI::App& app, const std::string& word) {
  if (word.starts_with('-')) {
    std::vector<std::string> flags;
    for (const CLI::Option* option : app.get_options()) {
      for (const std::string& name : option->get_lnames()) flags.push_back("--" + name);
    }
    const std::string flag = word.substr(0, word.find('='));
    const CLI::App& named = command_in(app);
    if (&named != &app && named.get_option_no_throw(flag) != nullptr) {
      return fmt::format("{} must follow '{}'", flag, named.get_name());
    }
    return fmt::format("there is no flag {}; the nearest are {}", flag,
                       join(nearest(flag, flags, 3)));
  }
  const std::vector<std::string> commands = commands_of(app);
  if (commands.empty()) return fmt::format("'{}' is one argument too many", word);
  return fmt::format("there is no command '{}'; the nearest are {}", word,
                     join(nearest(word, commands, 3)));
}

/// A mistyped word comes first, since it is often why something seems to be missing.
std::string explain_usage(const CLI::App& top, const CLI::ParseError& error) {
  const CLI::App& named = command_in(top);
  for (const CLI::App* app = &named; app != nullptr; app = app->get_parent()) {
    std::vector<std::string> strays = app->remaining();
    std::erase(strays, "--");
    if (!strays.empty()) return explain_stray(*app, strays.front());
  }
  if (dynamic_cast<const CLI::RequiredError*>(&error) == nullptr) return error.what();
  for (const CLI::Option* option : named.get_options()) {
    if (!option->get_required() || option->count() > 0) continue;
    const bool by_position = option->get_positional();
    return fmt::format("{}{} is missing: {}", by_position ? "the argument " : "",
                       option->get_name(by_position), option->get_description());
  }
  const std::vector<std::string> commands = commands_of(named);
  return commands.empty() ? error.what() : "name one of the commands " + join(commands);
}

/// Loading a plugin does not select its bench, which is easily forgotten.
void mention_unused_benches(const CLI::App& command, const Registries& registries) {
  const CLI::Option* flag = command.get_option_no_throw("--bench-name");
  if (flag == nullptr || flag->count() > 0) return;
  std::vector<std::string> added;
  std::ranges::set_difference(registries.benches.names(), builtin_registries().benches.names(),
                              std::back_inserter(added));
  if (!added.empty())
    print_problem("a plugin's bench is used only with --bench-name " + join(added, " or "));
}

int dispatch(std::vector<std::string> arguments, const Installation& installation,
             const PluginLoader& load_plugins) {
  Registries registries;
  const Context context{installation, registries,
                        [&](const auto& names) { registries = load_plugins(names); }};
  std::vector<std::string> plugins;
  CLI::App app("Builds, checks, times and scores AI-written kernels.", "kernel-bench");
  app.set_version_flag("--version", "kernel-bench " KERNEL_BENCH_VERSION);
  keep_footer_lines(*app.get_formatter());
  app.require_subcommand(0, 1);
  // As in upstream's scripts, a flag that is given twice takes its last value.
  app.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  add_plugin_flag(app, plugins);
  std::map<const CLI::App*, Action> actions;
  for (const auto& [name, summary, define] : subcommands) {
    CLI::App* command = app.add_subcommand(name, summary);
    add_plugin_flag(*command, plugins);
    actions[command] = define(*command, context);
  }
  app.footer(overview_examples);

  if (!arguments.empty() && arguments.front() == "help") {
    arguments.erase(arguments.begin());
    arguments.emplace_back("--help");
  }
  try {
    std::ranges::reverse(arguments);
    app.parse(arguments);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    throw InputError("{} (see {} --help)", explain_usage(app, error), full_name(command_in(app)));
  }
  if (app.get_subcommands().empty()) {
    std::fputs(app.help().c_str(), stderr);
    return exit_bad_input;
  }
  context.load_plugins(plugins);
  const CLI::App* command = app.get_subcommands().front();
  if (!plugins.empty()) mention_unused_benches(*command, registries);
  return actions.at(command)();
}

}  // namespace

int run_cli(const std::vector<std::string>& arguments, const Installation& installation,
            const PluginLoader& load_plugins) {
  int status = exit_harness_fault;
  try {
    status = dispatch(arguments, installation, load_plugins);
  } catch (const InputError& error) {
    print_problem(error.what());
    status = exit_bad_input;
  } catch (const std::system_error& error) {
    // A reader such as `head` has seen enough.
    if (error.code() == std::errc::broken_pipe) return 0;
    print_problem(error.what());
  } catch (const std::exception& error) {
    print_problem(error.what());
  }
  std::fflush(stdout);
  return status;
}

}  // namespace kb
