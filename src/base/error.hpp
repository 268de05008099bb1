#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string_view>
#include <utility>

namespace kb {

/// A flag or file that the user must fix. The message is complete and is shown as it is.
class InputError : public std::runtime_error {
 public:
  template <typename... Args>
  explicit InputError(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// Throws std::system_error for the current errno.
[[noreturn]] void throw_errno(std::string_view action);

}  // namespace kb
