#pragma once

// cases.csv as a copy of cases.yaml, for spreadsheets and for tools that read no YAML.

#include <string>
#include <vector>

#include "suite/spec.hpp"

namespace kb {

/// Throws InputError if cases.yaml cannot be read.
void write_cases_csv(const fs::path& directory);

/// How the two files differ in meaning. Nothing if the task has only one of them.
std::vector<std::string> compare_cases_csv(const TaskSpec& task);

}  // namespace kb
