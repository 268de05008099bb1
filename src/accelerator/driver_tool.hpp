#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "base/text.hpp"
#include "process/deadline.hpp"

namespace kb {

/// The end of a tool's output, to follow a message.
inline std::string last_words(std::string_view output) {
  const std::string said = last_lines(trim(output), 5);
  return said.empty() ? said : ":\n" + said;
}

/// The whole output of a tool such as npu-smi, since a part of a list would give later cards the
/// wrong numbers. Throws an InputError that begins with `consequence`.
inline std::string ask_driver_tool(const std::vector<std::string>& command,
                                   std::string_view consequence) {
  // It takes seconds on a busy machine with sixteen chips, and for ever on a hung driver.
  constexpr double seconds = 60;
  try {
    Child child({.arguments = command, .limits = {.output_bytes = 1 << 20}});
    const Ending ending = child.wait_for_end(after_seconds(seconds));
    if (ending.cause == Ending::Cause::exited && ending.code == 0) return child.output();
    throw InputError("{}: `{}` {}{}", consequence, join(command, " "), describe(ending),
                     last_words(child.output()));
  } catch (const std::system_error& error) {
    throw InputError("{}: {}", consequence, error.what());
  }
}

}  // namespace kb
