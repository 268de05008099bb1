#pragma once

// The parts of benches that are written in Python, as the judge sees them.

#include <functional>

#include "judge/bench.hpp"

namespace kb {

/// Calls a method of kernel_eval._bridge.Bridge with keywords, from any thread. A plugin's
/// exception comes as an InputError that names the plugin.
using ScriptHost = std::function<Json(const char* method, const Json& keywords)>;

/// Adds all that Python has registered, in place of any part of the same name.
void add_scripted_parts(const ScriptHost& host, Registries& registries);

}  // namespace kb
