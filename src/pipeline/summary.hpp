#pragma once

#include "pipeline/run_directory.hpp"

namespace kb {

/// The run as it stands: its state, each task's best submission and gain, the figures by round and
/// the tokens. Throws InputError for what is no run directory.
Json summarise_run(const RunDirectory& directory);

/// 0 if every task has a submission that passes, 3 if the run is not finished or lost a case to a
/// task or the harness, otherwise 1.
int pipeline_exit_status(const Json& summary);

}  // namespace kb
