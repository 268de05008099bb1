#include "cluster/cluster.hpp"

#include <algorithm>

#include "cluster/coordinator.hpp"
#include "judge/preparation.hpp"
#include "judge/seed.hpp"

namespace kb {
namespace {

std::optional<Source> source_to_ship(Settings settings, const Selection& selection) {
  // An installed package must be on the nodes, and need not be here.
  settings.installation.installed_submission = {"cann_bench"};
  return open_source(settings, selection);
}

}  // namespace

Evaluated evaluate_on_ray(const std::string& address, const Settings& settings,
                          const Registries& registries, Progress& progress) {
  const auto started = std::chrono::system_clock::now();
  const Stopwatch watch;
  PhaseClock clock;
  const Selection selection =
      select_tasks(settings.filter, settings.bench, registries, settings.installation);
  const std::optional<Source> source = source_to_ship(settings, selection);
  const Digest key = settings.key ? *settings.key : input_key(settings.seed, state_dir() / "key");
  const Shipment shipment(settings, registries.plugins, selection, source, key);

  Evaluated evaluated;
  {
    const PhaseClock::Scope phase(clock, "cluster");
    NodePool pool(address, settings);
    const fs::path directory = source ? source->directory() : fs::path();
    evaluated = Coordinator(settings, directory, shipment, pool, progress, clock).run();
  }
  evaluated.run.started = started;
  evaluated.run.phases = clock.phases();
  evaluated.run.wall_seconds = watch.seconds();
  return evaluated;
}

bool ran_out_of_nodes(const RunRecord& run) {
  return std::ranges::count(run.warnings, no_node_left_warning) > 0;
}

std::string device_of_cluster(const std::string& address, const Settings& settings) {
  return NodePool(address, settings).device();
}

}  // namespace kb
