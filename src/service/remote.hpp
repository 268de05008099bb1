#pragma once

#include "http/url.hpp"
#include "judge/evaluation.hpp"

namespace kb {

/// Has the service at `url` evaluate `settings.source_dir` under `options`, and gives the report as
/// a submitter may see it. Takes the token from the environment. Waits out a full queue, and a
/// server that is started again. If interrupted(), it cancels the job, and gives the report of the
/// cases so far if it had begun.
///
/// Throws InputError for what the user must fix, and std::runtime_error if the server failed.
std::optional<Json> evaluate_remotely(const Url& url, const Settings& settings, const Json& options,
                                      Progress& progress);

}  // namespace kb
