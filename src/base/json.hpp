#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

namespace kb {

/// Keeps keys in the order they were written. In memory a number may be infinite or NaN.
using Json = nlohmann::ordered_json;

/// Strict JSON text: non-finite numbers become null, and invalid UTF-8 becomes U+FFFD.
inline std::string to_text(const Json& value, int indent = -1) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

template <typename T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

}  // namespace kb
