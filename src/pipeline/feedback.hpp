#pragma once

#include <string>
#include <vector>

#include "base/json.hpp"

namespace kb {

/// Markdown for the author of a submission: its structural problems, then the compiler's errors or
/// the public cases with their failures and times. `report` may be null. Only its public_view() is
/// read, and of that nothing about hidden cases.
std::string describe_results(const std::vector<std::string>& problems, const Json& report);

}  // namespace kb
