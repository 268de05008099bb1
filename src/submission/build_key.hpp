#pragma once

#include "submission/build.hpp"

namespace kb {

/// Covers the source and the toolchain. Machines that were installed alike get the same key.
Digest build_key(const Source& source, const BuildSetup& setup);

}  // namespace kb
