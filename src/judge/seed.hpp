#pragma once

#include <optional>
#include <string>

#include "cache/digest.hpp"

namespace kb {

/// What the checked inputs are drawn from: a public seed, a fresh secret for -1, or else the key
/// in `key_file`, which is made on first use.
Digest input_key(std::optional<int64_t> seed, const fs::path& key_file);

/// A key that nobody can predict.
Digest fresh_key();

/// Identifies a key without giving it away.
std::string fingerprint(Digest key);

}  // namespace kb
