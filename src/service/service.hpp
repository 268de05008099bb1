#pragma once

#include "judge/settings.hpp"
#include "service/archive.hpp"
#include "service/http_server.hpp"
#include "service/queue.hpp"

namespace kb {

struct ServiceOptions {
  std::string host = "127.0.0.1";
  /// 0 for any free one.
  int port = 8321;
  fs::path data_dir;
  /// More names by which browsers may reach it.
  std::vector<std::string> host_names;
  /// Empty to evaluate here.
  std::string ray_address;
  /// Jobs that are on no board then have the installation's key, and its cached references.
  bool reuses_inputs = false;
  ConnectionLimits connections;
  ArchiveRules archives;
  QueueLimits queue;
};

/// Serves until SIGINT or SIGTERM, and evaluates on the calling thread. `settings` are those of a
/// run on the boards. Says where it listens on standard output. Throws InputError if it cannot
/// start.
void run_service(ServiceOptions options, Settings settings, const Registries& registries);

}  // namespace kb
