#pragma once

#include "judge/evaluation.hpp"
#include "tools/findings.hpp"

namespace kb {

/// Builds and imports a submission as an evaluation does, and checks its layout, names and
/// signatures. It calls no operator. If the import fails, or without `builds`, the names and
/// signatures are read from the sources. Throws InputError if there is nothing to check.
Findings check_submission(const Settings& settings, const Registries& registries, bool builds,
                          Progress& progress);

}  // namespace kb
