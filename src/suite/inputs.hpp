#pragma once

#include <string>
#include <vector>

#include "suite/document.hpp"
#include "suite/spec.hpp"

namespace kb {

/// Also takes the usual short names, such as "fp16", and "torch.float16".
std::optional<DType> dtype_named(std::string_view text);

/// A case's `input_shape`, `dtype` and `value_range` as recipes that can all be drawn.
/// `input_names` are the proto's. Throws Malformed.
std::vector<InputSpec> read_inputs(const Node& entry, const std::vector<std::string>& input_names);

}  // namespace kb
