#pragma once

#include <string>
#include <vector>

#include "suite/document.hpp"
#include "suite/spec.hpp"

namespace kb {

/// A case's `input_shape`, `dtype` and `value_range` as recipes that can all be drawn.
/// `input_names` are the proto's. Throws Malformed.
std::vector<InputSpec> read_inputs(const Node& entry, const std::vector<std::string>& input_names);

}  // namespace kb
