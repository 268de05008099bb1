#include "cli/eval_flags.hpp"

namespace kb {
namespace {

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
  add_path(app, "--junit", options.junit_file, "Also write the cases as JUnit XML to this file");
  for (const char* name : {"agent_skill", "base_model", "harness"})
    add_setting(app, settings, name);
  app.add_flag("--resume", settings.resume, "Run only what an interrupted run left undone");
  add_cache_flags(app, settings);
  app.add_flag("-v,--verbose", options.verbose, "Print a line for every case on a terminal too");
}

// These choose between modes that upstream has and we do not need.
void add_inert_flags(CLI::App& app) {
  app.option_defaults()->group("Accepted for upstream's scripts, without effect");
  const std::string timeout = "--op-timeout-sec";
  app.add_option_function<std::string>(
         timeout, [timeout](const std::string& text) { parse_number(timeout, text, 0, 1'000'000); })
      ->type_name("N");
  for (const char* flag : {"--perf-batch-cases", "--no-perf-batch-cases", "--no-iterative-compile",
                           "--single-pass", "--staged"}) {
    app.add_flag(flag);
  }
}

}  // namespace

void add_device_flags(CLI::App& app, Settings& settings) {
  app.option_defaults()->group("Devices");
  for (const char* name : {"device", "device_id", "processes_per_card", "perf_metric_strategy",
                           "profiler_level", "no_freq_boost"}) {
    add_setting(app, settings, name);
  }
}

void add_judging_flags(CLI::App& app, Settings& settings) {
  app.option_defaults()->group("Checking and timing");
  for (const char* name : {"no_perf", "warmup", "repeat", "eval_seed", "input_dist", "checker",
                           "scoring_scheme", "golden_precision", "stop_at_first_failure"}) {
    add_setting(app, settings, name);
  }
}

void add_timeout_flag(CLI::App& app, Settings& settings) {
  add_setting(app, settings, "timeout_per_operator", "--timeout-per-process");
}

void add_limit_flags(CLI::App& app, Settings& settings) {
  app.option_defaults()->group("Rules and limits");
  add_setting(app, settings, "sandbox");
  add_setting(app, settings, "torch_op_guard_mode");
  add_timeout_flag(app, settings);
  add_setting(app, settings, "build_timeout");
  add_setting(app, settings, "memory_limit");
}

void add_cache_flags(CLI::App& app, Settings& settings) {
  add_path(app, "--cache-dir", settings.cache_dir, "[$XDG_CACHE_HOME/kernel-bench]");
  add_setting(app, settings, "cache_size");
}

void resolve_settings(Settings& settings, const Context& context) {
  resolve_bench(settings, context.registries);
  settings.installation = context.installation;
}

void add_eval_flags(CLI::App& app, EvalOptions& options) {
  Settings& settings = options.settings;
  add_path(app, "source,--source-dir", settings.source_dir,
           "A directory with build.sh or dist/ [the installed cann_bench]");
  app.add_flag("--skip-install", options.skip_install,
               "Evaluate the installed cann_bench although a source is given");
  add_selection_flags(app, settings);
  add_setting(app, settings, "case_id")->group("Selection");
  add_setting(app, settings, "hidden")->group("Selection");
  add_device_flags(app, settings);
  CLI::Option* ray = app.add_option("--ray", options.ray_address, "Evaluate on this Ray cluster");
  ray->type_name("ADDRESS");
  add_setting(app, settings, "ray_hardware");
  app.add_option("--remote", options.remote_url, "Evaluate on this `kernel-bench serve`")
      ->type_name("URL")
      ->excludes(ray);
  add_judging_flags(app, settings);
  add_limit_flags(app, settings);
  add_storage_flags(app, options);
  add_inert_flags(app);
}

}  // namespace kb
