#pragma once

#include "judge/bench.hpp"

namespace kb {

/// Loads a shared library and has it add its parts. Throws InputError, naming the file, if it is
/// no plugin or was built for another version; `registries` is then unchanged. An exception in one
/// of its parts comes out as an InputError that names the file and the part.
void load_native_plugin(const fs::path& library, Registries& registries);

/// Holds the CMake package that plugins are built with.
fs::path plugin_cmake_dir();

}  // namespace kb
