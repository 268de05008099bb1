#pragma once

#include <string>
#include <string_view>

namespace kb {

/// What a failed build's log says about one operator: the first errors in its directory under
/// csrc/ops/, else the first errors anywhere. Empty if no compiler or linker complained.
std::string diagnostics_for(std::string_view log, std::string_view operator_directory);

}  // namespace kb
