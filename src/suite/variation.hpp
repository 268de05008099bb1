#pragma once

#include "suite/dice.hpp"
#include "suite/spec.hpp"

namespace kb {

/// `model` with other extents, and with what seems to depend on them changed to match. That is a
/// guess, which the golden must confirm. The result may equal the model.
CaseSpec vary_case(const CaseSpec& model, Dice& dice);

}  // namespace kb
