#pragma once

#include <initializer_list>
#include <optional>
#include <string_view>

#include "suite/document.hpp"

namespace kb {

bool is_spelt_as(std::string_view text, std::initializer_list<std::string_view> words);

/// An unquoted scalar, typed as PyYAML types it (YAML 1.1). Dates stay strings.
Node resolve_plain_scalar(std::string_view text, int line);

/// The integer or real that a person means by `text`: what Python's `float` reads ("1e-6", "inf",
/// "NaN"), and YAML's ".inf" and ".nan", but no digit grouping, since "1_2" may be a label.
std::optional<Node> spelled_number(std::string_view text, int line);

}  // namespace kb
