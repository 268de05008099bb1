#pragma once

#include <charconv>
#include <string_view>

#include "base/error.hpp"

namespace kb {

/// Refuses NaN, and does not read "010" as octal. `label` begins the message of the InputError.
template <typename Number>
Number parse_number(std::string_view label, std::string_view text, Number least, Number most) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() ||
      !(value >= least && value <= most)) {
    throw InputError("{}: '{}' is not {} from {} to {}", label, text,
                     std::is_integral_v<Number> ? "a whole number" : "a number", least, most);
  }
  return value;
}

}  // namespace kb
