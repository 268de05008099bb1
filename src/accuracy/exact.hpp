#pragma once

#include "accuracy/checker.hpp"

namespace kb {

/// For integers and bools: no element may be farther than `tolerance` from the truth.
OutputResult check_integers(const Comparison& comparison, double tolerance);

/// For floats: every bit must match, also the signs of zeros and the payloads of NaNs.
OutputResult check_bits(const Comparison& comparison);

}  // namespace kb
