#include "cli/eval_flags.hpp"

namespace kb {
namespace {

CLI::Option* add_choice(CLI::App& app, const std::string& flag, std::vector<std::string> choices,
                        const std::function<void(const std::string&)>& choose,
                        const std::string& description) {
  const std::string shown = join(choices, "|");
  return app.add_option_function<std::string>(flag, choose, description)
      ->transform(CLI::IsMember(std::move(choices), CLI::ignore_case).description(""))
      ->type_name(shown);
}

void add_judging_flags(CLI::App& app, EvalOptions& options) {
  Settings& settings = options.settings;
  app.option_defaults()->group("Checking and timing");
  app.add_option("--device", options.device, "cpu or npu [the NPU if there is one]");
  app.add_flag_callback("--no-perf", [&] { settings.timed = false; }, "Check only; time nothing");
  add_number(app, "--warmup", settings.warmup, 0, 100'000, "Untimed calls of each case");
  add_number(app, "--repeat", settings.repeat, 1, 100'000, "The fewest timed calls of each case");
  add_seed_flag(app, settings, "this installation's secret key");
  add_distribution_flag(app, settings);
  for (const auto& [flag, name] : {std::pair("--checker", &options.checker),
                                   std::pair("--scoring-scheme", &options.scoring_scheme)}) {
    app.add_option_function<std::string>(
           flag, [chosen = name](const std::string& text) { *chosen = text; },
           "In place of the bench's own")
        ->type_name("NAME");
  }
  add_precision_flag(app, options.golden_precision);
}

void add_storage_flags(CLI::App& app, EvalOptions& options) {
  Settings& settings = options.settings;
  app.option_defaults()->group("Reports and cache");
  add_path(app, "--reports-dir", settings.reports_dir, "Where reports go [reports]");
  add_path(app, "--output", options.output_dir, "The same, and takes precedence");
  app.add_option("--eval-code", options.eval_code, "The reports' file name, without an extension")
      ->check([](const std::string& name) {
        const bool plain =
            !name.empty() && name.size() <= 200 && name.find('/') == std::string::npos;
        return plain ? "" : "must be a file name of up to 200 characters, without '/'";
      });
  app.add_option("--agent-skill", options.agent_skill, "A label for the report");
  app.add_option("--base-model", options.base_model, "A label for the report");
  app.add_option("--harness", options.harness, "A label for the report");
  app.add_flag("--resume", settings.resume, "Run only what an interrupted run left undone");
  add_cache_flags(app, settings);
  app.add_flag("-v,--verbose", options.verbose, "Print a line for every case on a terminal too");
}

// These concern an NPU, or choose between modes that upstream has and we do not need.
void add_inert_flags(CLI::App& app) {
  app.option_defaults()->group("Accepted for upstream's scripts, without effect on a CPU");
  const auto ignore = [](const std::string&) {};
  add_choice(app, "--profiler-level", {"Level1", "Level2"}, ignore, "");
  add_choice(app, "--perf-metric-strategy", {"kernel_details", "trace_view", "msprof_summary"},
             ignore, "");
  for (const std::string flag : {"--device-id", "--processes-per-card", "--op-timeout-sec"}) {
    app.add_option_function<std::string>(
           flag, [flag](const std::string& text) { parse_number(flag, text, 0, 1'000'000); })
        ->type_name("N");
  }
  for (const char* flag : {"--no-freq-boost", "--perf-batch-cases", "--no-perf-batch-cases",
                           "--no-iterative-compile", "--single-pass", "--staged"}) {
    app.add_flag(flag);
  }
}

}  // namespace

void add_case_flag(CLI::App& app, Filter& filter, const std::string& names) {
  app.add_option_function<std::vector<std::string>>(
         names,
         [&](const std::vector<std::string>& numbers) {
           for (const std::string& number : numbers) {
             filter.case_numbers.push_back(parse_number("--case-id", number, int64_t{0},
                                                        std::numeric_limits<int64_t>::max()));
           }
         },
         "Cases by number")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->take_all()
      ->type_name("N")
      ->group("Selection");
}

void add_seed_flag(CLI::App& app, Settings& settings, std::string_view fallback) {
  add_number(app, "--eval-seed", settings.seed, int64_t{-1}, std::numeric_limits<int64_t>::max(),
             fmt::format("A public seed, or -1 for a fresh secret key [{}]", fallback));
}

void add_distribution_flag(CLI::App& app, Settings& settings) {
  add_choice(
      app, "--input-dist", {"uniform", "u", "normal", "norm", "gaussian", "n"},
      [&](const std::string& name) {
        settings.distribution =
            name.starts_with('u') ? Distribution::uniform : Distribution::normal;
      },
      "How floats spread over their range [uniform]");
}

void add_precision_flag(CLI::App& app, std::string& name) {
  std::vector<std::string> precisions;
  for (const auto& entry : golden_precisions()) precisions.push_back(entry.first);
  add_choice(
      app, "--golden-precision", precisions, [&](const std::string& chosen) { name = chosen; },
      "In place of the bench's own");
}

void add_timeout_flag(CLI::App& app, Settings& settings) {
  add_number(app, "--timeout-per-operator,--timeout-per-process", settings.case_timeout_seconds,
             0.001, 1e6, "Seconds for all the calls of one case");
}

void add_limit_flags(CLI::App& app, Settings& settings) {
  app.option_defaults()->group("Rules and limits");
  add_choice(
      app, "--sandbox", {"on", "off"},
      [&](const std::string& state) { settings.sandboxed = state == "on"; },
      "Confine the build and the submission [on]");
  add_choice(
      app, "--torch-op-guard-mode", {"block", "warn", "off"},
      [&](const std::string& mode) { settings.guard_mode = mode; },
      "What happens when a kernel has PyTorch do its work [block]");
  add_timeout_flag(app, settings);
  add_number(app, "--build-timeout", settings.build_timeout_seconds, 0.001, 1e6,
             "Seconds for build.sh");
  add_number(app, "--memory-limit", settings.memory_limit_gb, 0.001, 1e6,
             "GB for the build or the submission [half of what is free]");
}

void add_cache_flags(CLI::App& app, Settings& settings) {
  add_path(app, "--cache-dir", settings.cache_dir, "[$XDG_CACHE_HOME/kernel-bench]");
  add_number(app, "--cache-size", settings.cache_size_gb, 0.0, 1e6, "The cache's cap in GB");
}

void resolve_settings(Settings& settings, const Context& context) {
  settings.bench = context.registries.benches.get(settings.bench_name);
  settings.installation = context.installation;
}

void add_eval_flags(CLI::App& app, EvalOptions& options) {
  Settings& settings = options.settings;
  add_path(app, "source,--source-dir", settings.source_dir,
           "A directory with build.sh or dist/ [the installed cann_bench]");
  app.add_flag("--skip-install", options.skip_install,
               "Evaluate the installed cann_bench although a source is given");
  add_selection_flags(app, options.settings.bench_name, settings.filter);
  add_case_flag(app, settings.filter);
  add_number(app, "--hidden", settings.hidden, 0, 10'000,
             "Also judge this many unseen cases of each operator, drawn from the key")
      ->group("Selection");
  add_judging_flags(app, options);
  add_limit_flags(app, settings);
  add_storage_flags(app, options);
  add_inert_flags(app);
}

}  // namespace kb
