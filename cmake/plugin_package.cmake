# The headers, sources and CMake package that C++ plugins are built against. They are installed in
# kernel_eval/cpp, with the very fmt and JSON headers that the core was compiled with.

set(plugin_sources base/error.cpp base/files.cpp base/text.cpp tensor/dtype.cpp tensor/tensor.cpp
                   plugin/crossing.cpp plugin/package/entry.cpp)
set(plugin_generated ${PROJECT_BINARY_DIR}/plugin_package)

# Follows their includes. A plugin fits only a core that was built from the same files.
set(plugin_files "")
set(plugin_text "")
set(unread ${plugin_sources})
while(unread)
  list(POP_FRONT unread file)
  if(file IN_LIST plugin_files)
    continue()
  endif()
  list(APPEND plugin_files ${file})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS src/${file})
  file(SHA256 ${PROJECT_SOURCE_DIR}/src/${file} digest)
  string(APPEND plugin_text ${digest})
  file(STRINGS src/${file} includes REGEX "^#include \"")
  list(TRANSFORM includes REPLACE "^#include \"([^\"]+)\".*" "\\1")
  list(APPEND unread ${includes})
endwhile()
string(SHA256 digest "${plugin_text}")
string(SUBSTRING ${digest} 0 12 digest)
file(CONFIGURE OUTPUT ${plugin_generated}/kernel_bench_version.hpp @ONLY CONTENT [[
#pragma once
#define KERNEL_BENCH_INTERFACE "kernel-bench @PROJECT_VERSION@, interface @digest@"
]])
target_include_directories(kb_plugin PRIVATE ${plugin_generated})

if(NOT KERNEL_BENCH_PYTHON)
  return()
endif()

list(TRANSFORM plugin_sources REPLACE "(.+)" "#include \"\\1\"\n")
string(JOIN "" support ${plugin_sources})
file(CONFIGURE OUTPUT ${plugin_generated}/support.cpp CONTENT "${support}")
include(CMakePackageConfigHelpers)
write_basic_package_version_file(${plugin_generated}/kernel_bench-config-version.cmake
                                 COMPATIBILITY SameMinorVersion)

macro(install_for_plugins kind source destination)
  install(${kind} ${source} DESTINATION kernel_eval/cpp/${destination} COMPONENT plugins)
endmacro()
install_for_plugins(FILES src/plugin/package/kernel_bench-config.cmake cmake)
install_for_plugins(FILES ${plugin_generated}/kernel_bench-config-version.cmake cmake)
install_for_plugins(FILES ${plugin_generated}/support.cpp src)
install_for_plugins(FILES src/plugin/package/exports.map src)
install_for_plugins(FILES ${plugin_generated}/kernel_bench_version.hpp include)
foreach(file IN LISTS plugin_files)
  cmake_path(GET file PARENT_PATH directory)
  install_for_plugins(FILES src/${file} include/${directory})
endforeach()

function(install_headers_of target directory)
  get_target_property(places ${target} INTERFACE_INCLUDE_DIRECTORIES)
  find_file(headers ${directory} PATHS ${places} NO_DEFAULT_PATH NO_CACHE REQUIRED)
  install_for_plugins(DIRECTORY ${headers} include)
endfunction()
install_headers_of(fmt::fmt fmt)
install_headers_of(nlohmann_json::nlohmann_json nlohmann)
