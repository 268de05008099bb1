#pragma once

#include "suite/spec.hpp"

namespace kb {

/// Fills `task` from a proto.yaml. Throws InputError, leaving what was read until then.
void read_proto(const fs::path& file, TaskSpec& task);

}  // namespace kb
