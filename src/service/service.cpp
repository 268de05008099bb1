#include "service/service.hpp"

#include <fcntl.h>
#include <sys/eventfd.h>
#include <sys/file.h>
#include <unistd.h>

#include <csignal>
#include <future>

#include "cluster/cluster.hpp"
#include "judge/options.hpp"
#include "judge/preparation.hpp"
#include "judge/warm_workers.hpp"
#include "process/sandbox.hpp"
#include "service/pages.hpp"
#include "service/policy.hpp"
#include "service/runner.hpp"

namespace kb {
namespace {

/// A descriptor that becomes readable on SIGINT or SIGTERM. An InterruptScope could not tell those
/// from a job's cancellation.
class StopSignal {
 public:
  StopSignal() {
    signalled_fd = event_.get();
    struct sigaction action{};
    action.sa_handler = [](int) { raise_stop(); };
    action.sa_flags = SA_RESTART;
    sigaction(SIGINT, &action, &previous_interrupt_);
    sigaction(SIGTERM, &action, &previous_terminate_);
  }
  StopSignal(const StopSignal&) = delete;
  StopSignal& operator=(const StopSignal&) = delete;
  ~StopSignal() {
    sigaction(SIGINT, &previous_interrupt_, nullptr);
    sigaction(SIGTERM, &previous_terminate_, nullptr);
  }

  int fd() const { return event_.get(); }
  static void raise_stop() { eventfd_write(signalled_fd, 1); }

 private:
  static inline std::atomic<int> signalled_fd = -1;
  Descriptor event_{eventfd(0, EFD_CLOEXEC), "cannot watch for signals"};
  struct sigaction previous_interrupt_{};
  struct sigaction previous_terminate_{};
};

void require_safe(const Settings& settings) {
  constexpr const char* refusal =
      "the service runs other people's code, and never without the sandbox";
  if (!settings.sandboxed) throw InputError("--sandbox off: {}", refusal);
  try {
    pick_sandbox();
  } catch (const InputError& error) {
    // Its last words advise turning the sandbox off.
    const std::string_view obstacle = error.what();
    throw InputError("{}: {}", refusal, obstacle.substr(0, obstacle.find_last_of(";\n")));
  }
  if (settings.seed >= 0) {
    throw InputError(
        "--eval-seed: reports name a public seed, which gives away the inputs and the "
        "hidden cases; leave it out, or pass -1");
  }
}

/// Creates the directory and an empty store, both private, and keeps other servers out.
Descriptor claim_data(const fs::path& directory, const fs::path& store) try {
  if (fs::create_directories(directory)) fs::permissions(directory, fs::perms::owner_all);
  Descriptor lock(open((directory / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600), "lock");
  if (flock(lock.get(), LOCK_EX | LOCK_NB) != 0) {
    throw InputError("{} is in use by another server", directory.string());
  }
  const Descriptor created(open(store.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600), "store");
  return lock;
} catch (const std::system_error& error) {
  throw InputError("cannot keep the service's data in {}: {}", directory.string(),
                   error.code().message());
}

std::vector<std::string> own_names(const ServiceOptions& options) {
  std::array<char, 256> machine{};
  gethostname(machine.data(), machine.size() - 1);
  std::vector<std::string> names = options.host_names;
  names.insert(names.end(), {options.host, machine.data()});
  return names;
}

Json service_facts(const ServiceOptions& options, const Settings& settings) {
  return {{"version", KERNEL_BENCH_VERSION},
          {"options", options_of(settings)},
          {"client_options", client_option_names()},
          {"needs_package", options.archives.needs_package},
          {"limits",
           {{"upload_bytes", options.connections.body_bytes},
            {"expanded_bytes", options.archives.expanded_bytes},
            {"files", options.archives.files},
            {"open_jobs", options.queue.open_jobs}}}};
}

HttpResponse route_request(const ServiceApi& api, ServicePages& pages, const Incoming& request) {
  const bool is_api = request.path.starts_with("/v1/");
  const auto refuse = [&](int status, const char* reason) {
    return is_api ? json_response(status, {{"error", reason}})
                  : html_response(status, pages.refusal_page(reason));
  };
  try {
    return is_api ? api.answer(request) : pages.answer(request);
  } catch (const RequestRefused& refusal) {
    return refuse(refusal.status(), refusal.what());
  } catch (const InputError& error) {
    return refuse(http_bad_request, error.what());
  } catch (const std::exception& error) {
    log_line(fmt::format("{} {:.100}: {}", request.method, request.path, error.what()));
    return refuse(http_server_error, "the server failed; its log has the cause");
  }
}

HttpResponse with_usual_headers(HttpResponse response) {
  response.headers.insert(
      {{"Content-Security-Policy",
        "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'self'; "
        "frame-ancestors 'none'; base-uri 'none'"},
       {"X-Content-Type-Options", "nosniff"},
       // With no-referrer, a browser would hide the origin of our own form.
       {"Referrer-Policy", "same-origin"},
       {"Cache-Control", "no-store"}});
  if (response.status == http_busy) response.headers["Retry-After"] = "1";
  if (response.status == http_unauthorized) response.headers["WWW-Authenticate"] = "Bearer";
  return response;
}

}  // namespace

void run_service(ServiceOptions options, Settings settings, const Registries& registries) {
  require_safe(settings);
  options.archives.needs_package = settings.bench.matcher == "cann";
  // With Ray, only the nodes need PyTorch.
  const Selection selection =
      options.ray_address.empty()
          ? select_runnable(settings, registries)
          : select_tasks(settings.filter, settings.bench, registries, settings.installation);
  for (const TaskSpec& task : selection.suite) {
    options.archives.suite_directories.emplace(split(task.id, '/').front());
  }
  options.data_dir = fs::weakly_canonical(fs::absolute(options.data_dir));
  const fs::path& data = options.data_dir;
  const Descriptor lock = claim_data(data, data / "jobs.sqlite");
  HttpServer server(options.host, options.port, options.connections);
  const AccessRules access{load_token(data / "token"), own_names(options)};
  ServiceQueue queue(data / "jobs.sqlite", options.queue);

  settings.reports_dir = data / "running-job.scratch";
  settings.also_private.push_back(data);
  if (options.ray_address.empty()) {
    settings.warm_workers = make_warm_workers(settings.installation);
  } else {
    // Once, or jobs would go to the CPUs while the nodes with cards are away.
    settings.device = device_of_cluster(options.ray_address, settings);
  }
  Intake intake(settings, registries, options.archives);
  const ServiceApi api{queue, intake, access, service_facts(options, settings),
                       default_description(settings.installation)};
  ServicePages pages(api);

  const StopSignal stop;
  const bool is_ipv6 = options.host.find(':') != std::string::npos;
  fmt::print("Serving on http://{}:{}\nThe token is in {}\n",
             is_ipv6 ? "[" + options.host + "]" : options.host, server.port(),
             (data / "token").string());
  std::fflush(stdout);
  std::future<void> answering = std::async(std::launch::async, [&] {
    server.run(
        [&](const Incoming& request) {
          return with_usual_headers(route_request(api, pages, request));
        },
        stop.fd(), [&] { queue.close(); });
  });
  try {
    run_jobs(queue, options, settings, registries);
  } catch (...) {
    // The store cannot be written. The next server takes the job up again.
    StopSignal::raise_stop();
    throw;
  }
  answering.get();
}

}  // namespace kb
