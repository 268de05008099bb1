#pragma once

#include <string>
#include <vector>

#include "submission/installation.hpp"

namespace kb {

/// Runs the `kernel-bench` command and gives its exit status. Throws nothing.
int run_cli(const std::vector<std::string>& arguments, const Installation& installation);

}  // namespace kb
