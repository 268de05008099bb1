#pragma once

#include "judge/evaluation.hpp"

namespace kb {

/// Writes the inputs of a case's first checked call, its truth and repro.py, and gives their
/// directory: `directory`, or if that is empty one under the reports'. The case is the only one
/// selected, or hidden case `settings.hidden`. A submission, if the settings name one,
/// is built and installed beside them. Throws InputError or CaseError.
fs::path write_repro(Settings settings, const Registries& registries, fs::path directory,
                     Progress& progress);

}  // namespace kb
