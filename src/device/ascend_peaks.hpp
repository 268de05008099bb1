#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "device/roofline.hpp"

namespace kb {

/// The parts with known peaks, by short names such as "910b2".
std::vector<std::string> ascend_parts();

/// The published peaks of one die. Throws InputError for a part that is not listed.
Peaks ascend_peaks(std::string_view part);

}  // namespace kb
