#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace kb {

/// What scan_json() reports. `keys` leads to the place, with an empty key for each array.
struct JsonVisitor {
  /// A string or a number, the latter as it was written.
  std::function<void(std::span<const std::string> keys, std::string_view text)> scalar;
  std::function<void(std::span<const std::string> keys)> end_of_object;
};

/// Reads JSON of any size without building its tree. Throws BadProfile.
void scan_json(std::string_view text, const JsonVisitor& visitor);

}  // namespace kb
