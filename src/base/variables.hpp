#pragma once

#include <unistd.h>

#include <cstdlib>
#include <string>

#include "base/files.hpp"
#include "base/text.hpp"

namespace kb {

/// Empty if it is not set.
inline std::string environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

/// The first of that name in the absolute directories of a PATH, or nothing.
inline fs::path find_program(std::string_view name, std::string_view path) {
  for (const std::string_view directory : split(path, ':')) {
    fs::path program = fs::path(directory) / name;
    std::error_code absent;
    if (program.is_absolute() && fs::is_regular_file(program, absent) &&
        access(program.c_str(), X_OK) == 0) {
      return program;
    }
  }
  return {};
}

}  // namespace kb
