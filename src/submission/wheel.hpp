#pragma once

#include <cstdint>
#include <string_view>

#include "base/files.hpp"

namespace kb {

inline constexpr uint64_t largest_wheel_bytes = uint64_t{2} << 30;

/// Unpacks a wheel into the empty directory `site`, from where it can be imported. Runs none of
/// its code. Throws a candidate's CaseError for a wheel that is damaged, has no `cann_bench`,
/// holds links or paths outside `site`, or expands past `most_bytes`.
void install_wheel(std::string_view wheel, const fs::path& site,
                   uint64_t most_bytes = 4 * largest_wheel_bytes);

}  // namespace kb
