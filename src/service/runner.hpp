#pragma once

#include "service/service.hpp"

namespace kb {

/// Evaluates the queue's jobs until it is closed, one at a time, since each is timed with the
/// machine to itself. The `reports_dir` of `server` is emptied between jobs.
void run_jobs(ServiceQueue& queue, const ServiceOptions& options, const Settings& server,
              const Registries& registries);

/// A line for the operator, on standard error.
void log_line(std::string_view text);

}  // namespace kb
