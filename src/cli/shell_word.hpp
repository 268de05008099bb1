#pragma once

#include <string>

#include "base/text.hpp"
#include "report/escape.hpp"

namespace kb {

/// For a command that is printed to be pasted into a shell.
inline std::string shell_word(const std::string& text) {
  if (text.find_first_of(" \t\n!\"#$&'()*;<>?[\\]^`{|}~") == std::string::npos)
    return printable(text);
  const std::vector<std::string_view> parts = split(text, '\'');
  return printable("'" + join({parts.begin(), parts.end()}, "'\\''") + "'");
}

}  // namespace kb
