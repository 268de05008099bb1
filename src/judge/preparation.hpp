#pragma once

// The steps before the first case, which the tools for authors take too.

#include "judge/evaluation.hpp"
#include "judge/selection.hpp"
#include "judge/workbench.hpp"
#include "submission/build.hpp"

namespace kb {

/// Throws InputError without PyTorch, or unless a selected case is well formed.
Selection select_runnable(const Settings& settings, const Registries& registries);

/// Nothing for the installed `cann_bench`. Throws InputError if there is no submission.
std::optional<Source> open_source(const Settings& settings, const Selection& selection);

BuildResult build_source(Workbench& workbench, const Source& source, const fs::path& site,
                         Progress& progress);

}  // namespace kb
