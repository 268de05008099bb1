#pragma once

// What a C++ plugin includes. docs/cpp-plugins.md is its manual.

#include "base/files.hpp"
#include "base/text.hpp"
#include "judge/bench.hpp"
#include "plugin/stamp.hpp"
#include "tensor/convert.hpp"

namespace kb {

/// Defined by the plugin, and called once each time that it is loaded. `registries` holds the
/// built-in parts and those of earlier plugins, which it may use or replace.
void register_plugin(Registries& registries);

}  // namespace kb
