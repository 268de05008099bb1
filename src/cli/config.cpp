#include "cli/command.hpp"
#include "device/cpu.hpp"
#include "plugin/native.hpp"

namespace kb {
namespace {

constexpr const char* config_examples = R"(Examples:
  kernel-bench config
  kernel-bench config --list-scoring-schemes --list-checkers)";

struct ConfigOptions {
  bool show = false;
  bool benches = false;
  bool schemes = false;
  bool checkers = false;
  bool cmake_dir = false;
  fs::path tasks_root;
  fs::path reports_dir = Settings().reports_dir;
};

std::string description_of(const BenchConfig& bench) { return bench.description; }
std::string description_of(const auto& component) { return component->description(); }

template <typename Entry>
void print_registry(const std::string& heading, const Registry<Entry>& registry) {
  std::vector<std::vector<std::string>> rows{{heading, "Description"}};
  for (const std::string& name : registry.names()) {
    rows.push_back({name, description_of(registry.get(name))});
  }
  print_table(rows);
}

void print_places(const ConfigOptions& options, const Installation& installation) {
  print_table({{"Version", KERNEL_BENCH_VERSION},
               {"Python", installation.python},
               {"Device", "cpu (" + cpu_description() + ")"},
               {"Metadata file", "metadata/" + cpu_hardware_id() + ".json"},
               {"Tasks", options.tasks_root.empty() ? installation.root / "tasks"
                                                    : fs::absolute(options.tasks_root)},
               {"Reports", fs::absolute(options.reports_dir)},
               {"Cache", default_cache_dir()},
               {"Secret key", state_dir() / "key"}});
}

}  // namespace

Action define_config(CLI::App& app, const Context& context) {
  const auto options = std::make_shared<ConfigOptions>();
  app.add_flag("--show", options->show, "Show the device and the directories (the default)");
  app.add_flag("--list-benches", options->benches, "List the benches");
  app.add_flag("--list-scoring-schemes", options->schemes, "List the scoring schemes");
  app.add_flag("--list-checkers", options->checkers, "List the checkers");
  app.add_flag("--cmake-dir", options->cmake_dir, "Print where the CMake package for plugins is");
  add_path(app, "--tasks-root,--kernel-bench-root", options->tasks_root,
           "Show this in place of the default; nothing is stored");
  add_path(app, "--reports-dir", options->reports_dir, "Likewise");
  app.footer(config_examples);
  return [options, &context] {
    if (options->cmake_dir) {
      fmt::print("{}\n", plugin_cmake_dir().string());
      return 0;
    }
    if (options->show || !(options->benches || options->schemes || options->checkers)) {
      print_places(*options, context.installation);
    }
    if (options->benches) print_registry("Bench", context.registries.benches);
    if (options->schemes) print_registry("Scoring scheme", context.registries.schemes);
    if (options->checkers) print_registry("Checker", context.registries.checkers);
    return 0;
  };
}

}  // namespace kb
