#pragma once

// The values of space.yaml's expressions, and its operators. Whole numbers are exact and the rest
// are doubles, so every platform gives the same result. All throw Malformed, at a value's line.

#include <span>
#include <string_view>

#include "suite/document.hpp"

namespace kb {

Node whole_number(int64_t value, int line);

int64_t as_whole_number(const Node& value);

Node square_root(const Node& value);

/// Any operator but `and` and `or`, which do not always need their second operand.
Node apply_operator(std::string_view symbol, std::span<const Node> operands);

}  // namespace kb
