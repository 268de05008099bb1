#pragma once

#include "judge/settings.hpp"
#include "service/archive.hpp"
#include "service/queue.hpp"

namespace kb {

/// Evaluates the queue's jobs, one at a time, since each is timed with the machine to itself.
struct JobRunner {
  ServiceQueue& queue;
  /// Its `reports_dir` is the runner's own, and is emptied between jobs.
  const Settings& server;
  const Registries& registries;
  ArchiveRules archive_rules;
  /// Empty to evaluate here.
  std::string ray_address;

  /// Until the queue is closed.
  void run() const;
};

/// A line for the operator, on standard error.
void log_line(std::string_view text);

}  // namespace kb
