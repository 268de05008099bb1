#pragma once

#include <functional>
#include <string>
#include <vector>

#include "judge/bench.hpp"
#include "submission/installation.hpp"

namespace kb {

/// Loads these plugins and the installed ones, and gives all parts. Throws InputError.
using PluginLoader = std::function<Registries(const std::vector<std::string>& plugins)>;

/// Runs the `kernel-bench` command and gives its exit status. Throws nothing.
int run_cli(const std::vector<std::string>& arguments, const Installation& installation,
            const PluginLoader& load_plugins);

}  // namespace kb
