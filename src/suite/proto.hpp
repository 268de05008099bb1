#pragma once

#include "suite/document.hpp"
#include "suite/spec.hpp"

namespace kb {

/// Fills `task` from a proto.yaml. Throws InputError, leaving what was read until then.
void read_proto(const fs::path& file, TaskSpec& task);

/// A mapping of `precision_thresholds`. Throws Malformed.
std::map<std::string, double> read_thresholds(const Node& node);

/// Fills `task` from what a proto has under `operator`. Throws Malformed.
void read_operator(const Node& node, TaskSpec& task);

}  // namespace kb
