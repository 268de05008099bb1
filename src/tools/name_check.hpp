#pragma once

#include "suite/matcher.hpp"
#include "tools/findings.hpp"

namespace kb {

/// Finds the exports that no task of `suite` would call, and the directories under csrc/ops/ whose
/// operator is not exported.
void check_names(const std::vector<TaskSpec>& suite, const Matcher& matcher, const Exports& exports,
                 const std::vector<std::string>& directories, Findings& findings);

}  // namespace kb
