#pragma once

// Beside a cases.yaml, cases.csv is only a copy. These find out where it has ceased to be one.

#include <optional>
#include <string>
#include <vector>

#include "suite/spec.hpp"

namespace kb {

/// The numbers of the cases that one list lacks, or in which the two differ by more than spelling.
std::vector<int64_t> differing_cases(const std::vector<CaseSpec>& some,
                                     const std::vector<CaseSpec>& others);

/// For one who may have edited the copy. `cases` are those of cases.yaml.
std::optional<std::string> unread_csv_warning(const TaskSpec& task,
                                              const std::vector<CaseSpec>& cases);

}  // namespace kb
