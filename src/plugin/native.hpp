#pragma once

#include "judge/bench.hpp"

namespace kb {

/// Loads a shared library and has it add its parts. Throws InputError, naming the file, if it is
/// no plugin or was built for another version.
void load_native_plugin(const fs::path& library, Registries& registries);

}  // namespace kb
