# find_package(kernel_bench) gives one function:  kernel_bench_add_plugin(NAME SOURCE...)
#
# It makes NAME.so for `kernel-bench --plugin`. The core exports no symbols, so a plugin gets
# its own copy of the small helpers, and exports only its entry.

function(kernel_bench_add_plugin name)
  cmake_path(GET CMAKE_CURRENT_FUNCTION_LIST_DIR PARENT_PATH package)
  if(NOT TARGET kernel_bench_support)
    add_library(kernel_bench_support OBJECT ${package}/src/support.cpp)
    target_include_directories(kernel_bench_support SYSTEM PUBLIC ${package}/include)
    target_compile_features(kernel_bench_support PUBLIC cxx_std_20)
    target_compile_definitions(kernel_bench_support PUBLIC FMT_HEADER_ONLY)
    target_compile_options(kernel_bench_support PUBLIC -fPIC -fvisibility=hidden)
    set_target_properties(kernel_bench_support PROPERTIES CXX_SCAN_FOR_MODULES OFF)
  endif()
  add_library(${name} MODULE ${ARGN})
  target_link_libraries(${name} PRIVATE kernel_bench_support)
  # A helper that plugins do not get is an error now, and not when the plugin is loaded.
  target_link_options(${name} PRIVATE LINKER:--no-undefined
                      "LINKER:--version-script=${package}/src/exports.map")
  set_target_properties(${name} PROPERTIES PREFIX "" CXX_SCAN_FOR_MODULES OFF)
endfunction()
