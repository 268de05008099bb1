#include "cli/command.hpp"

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

void add_selection_flags(CLI::App& app, std::string& bench_name, Filter& filter) {
  const std::string group = "Selection";
  app.add_option("--bench-name", bench_name, "The bench; see `config --list-benches`")
      ->capture_default_str()
      ->group(group);
  add_path(app, "--task-dir", filter.task_dir, "A suite, level or operator directory [tasks]")
      ->group(group);
  const auto add_operators = [&](const std::string& flag, const std::string& description) {
    const auto select = [&filter](const std::vector<std::string>& names) {
      filter.operators.insert(filter.operators.end(), names.begin(), names.end());
    };
    return app.add_option_function<std::vector<std::string>>(flag, select, description)
        ->delimiter(',')
        ->take_all()
        ->type_name("NAME")
        ->group(group);
  };
  add_operators("--operator", "Operators by name, function, id or directory, with commas between")
      ->allow_extra_args(false);
  add_operators("--selected-operators", "The same, with spaces between");
  app.add_option_function<std::vector<std::string>>(
         "--level",
         [&filter](const std::vector<std::string>& levels) {
           for (const std::string& level : levels) filter.levels.push_back(level.back() - '0');
         },
         "Levels, as in 1, L1 or level1")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->take_all()
      ->check([](const std::string& text) {
        const std::string level = to_lower(text);
        const std::string prefix = level.substr(0, level.size() - 1);
        const bool valid = !level.empty() && level.back() >= '1' && level.back() <= '5' &&
                           (prefix.empty() || prefix == "l" || prefix == "level");
        return valid ? "" : "'" + text + "' is not a level from 1 to 5";
      })
      ->type_name("N")
      ->group(group);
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

fs::path default_description(const Installation& installation) {
  return installation.root / "tasks/description.html";
}

}  // namespace kb
