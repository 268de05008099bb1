#pragma once

#include <string>

#include "base/files.hpp"
#include "base/json.hpp"

namespace kb {

/// The HTML in `file`, or its body if it is a whole page, with each `{{dotted.key}}` replaced by
/// that value of the report, escaped. Throws InputError, naming the file and the line.
std::string fill_description(const fs::path& file, const Json& report);

}  // namespace kb
