#pragma once

#include <string_view>

#include "suite/document.hpp"

namespace kb {

/// Reads JSON, and what Python or a person writes for it: NaN and Infinity, None, TRUE, tuples,
/// single quotes, a trailing comma, `float('inf')`, and bare words such as float16, which are
/// strings. `text` begins on `line`. Throws Malformed. Repeated keys are kept.
Node parse_literal(std::string_view text, int line = 1);

}  // namespace kb
