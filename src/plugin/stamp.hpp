#pragma once

// Every unit of a plugin carries a line of text with all that decides how our types are laid out.
// The loader looks for these in the file, so a plugin that differs is refused before it runs at
// all.

#include <kernel_bench_version.hpp>

#include "base/json.hpp"

#define KERNEL_BENCH_QUOTE(text) #text
#define KERNEL_BENCH_VALUE(macro) KERNEL_BENCH_QUOTE(macro)

#ifndef __GLIBCXX__
#define KERNEL_BENCH_STANDARD_LIBRARY "libc++"
#elif defined(_GLIBCXX_DEBUG)
#define KERNEL_BENCH_STANDARD_LIBRARY "libstdc++ in debug mode"
#else
#define KERNEL_BENCH_STANDARD_LIBRARY "libstdc++ ABI " KERNEL_BENCH_VALUE(_GLIBCXX_USE_CXX11_ABI)
#endif

#define KERNEL_BENCH_STAMP_MARK "@kernel-bench plugin for "

namespace kb {

// The JSON library's namespace spells its version and its options.
[[gnu::used]] static constexpr char plugin_stamp[] = KERNEL_BENCH_STAMP_MARK KERNEL_BENCH_INTERFACE
    ", " KERNEL_BENCH_STANDARD_LIBRARY ", " KERNEL_BENCH_VALUE(NLOHMANN_JSON_NAMESPACE);

}  // namespace kb
