#include "cli/eval_flags.hpp"
#include "service/service.hpp"

namespace kb {
namespace {

constexpr const char* serve_examples = R"(Examples:
  kernel-bench serve
  kernel-bench serve --host 0.0.0.0 --data-dir /srv/kernel-bench --hidden 20

The flags of eval are the settings of the leaderboards.)";

/// A flag in MB or GB for a number of bytes.
template <typename Bytes>
void add_size(CLI::App& app, const std::string& flag, Bytes& bytes, double unit, double most,
              const std::string& description) {
  const auto set = [=, &bytes](const std::string& text) {
    bytes = static_cast<Bytes>(unit * parse_number(flag, text, 0.001, most));
  };
  app.add_option_function<std::string>(flag, set, description)
      ->type_name("N")
      ->default_str(fmt::to_string(static_cast<double>(bytes) / unit));
}

void add_service_flags(CLI::App& app, ServiceOptions& options) {
  app.add_option("--host", options.host, "The address to listen on; 0.0.0.0 is all")
      ->type_name("ADDRESS")
      ->capture_default_str();
  add_number(app, "--port", options.port, 0, 65535, "0 takes any free one");
  add_path(app, "--data-dir", options.data_dir,
           "For the token, the jobs and the results [$XDG_STATE_HOME/kernel-bench/service]");
  app.add_option("--allow-host", options.host_names,
                 "More names by which browsers may reach the site, with commas between")
      ->delimiter(',')
      ->take_all()
      ->type_name("NAME");
  app.add_option("--ray", options.ray_address, "Evaluate on this Ray cluster")
      ->type_name("ADDRESS");
  app.add_flag("--reuse-inputs", options.reuses_inputs,
               "Cache references from job to job, for submitters whom you trust");
  add_number(app, "--max-queue", options.queue.open_jobs, size_t{1}, size_t{1'000'000},
             "Jobs that may wait or run");
  // SQLite holds no value of 1 GB.
  add_size(app, "--max-upload", options.connections.body_bytes, 1e6, 900, "MB of one request");
  add_size(app, "--max-expanded", options.archives.expanded_bytes, 1e6, 4000,
           "MB of one archive's content");
  add_size(app, "--data-size", options.queue.stored_bytes, 1e9, 1e6,
           "GB of jobs and results, past which the oldest that are on no board go");
}

}  // namespace

Action define_serve(CLI::App& app, const Context& context) {
  const auto options = std::make_shared<ServiceOptions>();
  const auto settings = std::make_shared<Settings>();
  add_service_flags(app, *options);
  add_selection_flags(app, *settings);
  add_setting(app, *settings, "hidden")->group("Selection");
  add_device_flags(app, *settings);
  add_setting(app, *settings, "ray_hardware");
  add_judging_flags(app, *settings);
  add_limit_flags(app, *settings);
  add_cache_flags(app, *settings);
  app.footer(serve_examples);
  return [options, settings, &context] {
    resolve_settings(*settings, context);
    if (options->data_dir.empty()) options->data_dir = state_dir() / "service";
    run_service(*options, *settings, context.registries);
    return 0;
  };
}

}  // namespace kb
