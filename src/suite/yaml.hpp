#pragma once

// Reads YAML 1.1 as PyYAML's safe loader does: anchors, aliases, merge keys and its scalar types.

#include <string_view>

#include "suite/document.hpp"

namespace kb {

/// One document; an empty text is null. Throws Malformed, also if the tree would pass the limits
/// in document.hpp with its aliases expanded. Repeated keys are kept, so that a caller can charge
/// them to one part of the file: see check_all_keys().
Node parse_yaml(std::string_view text);

/// A whole file, whose keys must be unique. Throws InputError with the file and the line.
Node read_yaml(const fs::path& file);

}  // namespace kb
