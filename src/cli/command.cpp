#include "cli/command.hpp"

#include "judge/options.hpp"
#include "report/escape.hpp"

namespace kb {

CLI::Option* add_path(CLI::App& app, const std::string& names, fs::path& path,
                      const std::string& description) {
  return app
      .add_option_function<std::string>(
          names, [&path](const std::string& text) { path = text; }, description)
      ->check([](const std::string& text) -> std::string {
        if (text.empty()) return "the path is empty";
        // Whether it has to exist is for its user to say.
        std::error_code error;
        return fs::status_known(fs::status(text, error)) ? "" : text + ": " + error.message();
      })
      ->type_name("PATH");
}

CLI::Option* add_setting(CLI::App& app, Settings& settings, std::string_view name,
                         const std::string& alias) {
  const Option& option = find_option(name);
  std::string flag = "--" + option.name;
  std::ranges::replace(flag, '_', '-');
  const std::string flags = alias.empty() ? flag : flag + "," + alias;
  const auto set = [&settings, &option, flag](const std::vector<std::string>& texts) {
    for (const std::string& text : texts) option.set(settings, text, flag);
  };
  if (option.placeholder.empty()) {
    return app.add_flag_callback(flags, [set] { set({"true"}); }, option.help);
  }
  if (option.is_list) {
    return app.add_option_function<std::vector<std::string>>(flags, set, option.help)
        ->delimiter(',')
        ->allow_extra_args(false)
        ->take_all()
        ->type_name(option.placeholder);
  }
  CLI::Option* added = app.add_option_function<std::string>(
      flags, [set](const std::string& text) { set({text}); }, option.help);
  if (const Json usual = option.get(settings); !usual.is_null() && !option.help.ends_with(']')) {
    added->default_str(usual.is_string() ? usual.get<std::string>()
                                         : fmt::to_string(usual.get<double>()));
  }
  return added->type_name(option.placeholder);
}

void add_selection_flags(CLI::App& app, Settings& settings) {
  const std::string group = "Selection";
  add_setting(app, settings, "bench_name")->group(group);
  add_path(app, "--task-dir", settings.filter.task_dir,
           "A suite, level or operator directory [tasks]")
      ->group(group);
  add_setting(app, settings, "operator")->group(group);
  std::vector<std::string>& operators = settings.filter.operators;
  app.add_option_function<std::vector<std::string>>(
         "--selected-operators",
         [&operators](const std::vector<std::string>& names) {
           operators.insert(operators.end(), names.begin(), names.end());
         },
         "The same, with spaces between")
      ->delimiter(',')
      ->take_all()
      ->type_name("NAME")
      ->group(group);
  add_setting(app, settings, "level")->group(group);
}

void print_table(const std::vector<std::vector<std::string>>& rows) {
  // One very long cell does not push every other row apart.
  constexpr size_t widest_column = 60;
  std::vector<size_t> widths(rows.front().size());
  for (const auto& row : rows) {
    for (size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], std::min(row[i].size(), widest_column));
    }
  }
  for (const auto& row : rows) {
    std::string line;
    for (size_t i = 0; i < row.size(); ++i) {
      line += fmt::format("{:<{}}  ", printable(split(row[i], '\n').front()), widths[i]);
    }
    fmt::print("{}\n", line.substr(0, line.find_last_not_of(' ') + 1));
  }
}

void print_problem(std::string_view message) {
  std::fputs(("kernel-bench: " + printable(message) + "\n").c_str(), stderr);
}

}  // namespace kb
