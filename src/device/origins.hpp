#pragma once

#include <vector>

#include "device/effect.hpp"

namespace kb {

/// Fills in the origin of every operand and result, and gives the effect of each call.
std::vector<Effect> follow_origins(Trace& trace);

/// The narrowest dtype in which a kernel could multiply the factors; bool if it need not multiply.
DType precision_of(const Product& product);

}  // namespace kb
