# One static library, kb_<name>, per directory of src/. A module sees only those it links.
#
# Files named *_simd.cpp include themselves once per instruction set, so they stay out of unity
# builds. They are compiled without contraction, so that every instruction set rounds alike.
function(kernel_bench_sources target directory)
  file(GLOB sources CONFIGURE_DEPENDS ${directory}/*.cpp)
  target_sources(${target} PRIVATE ${sources})
  list(FILTER sources INCLUDE REGEX "_simd\\.cpp$")
  set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                              COMPILE_OPTIONS -ffp-contract=off)
endfunction()

# Makes each file that matches a pattern a string literal: `#include "report.css.inc"`.
function(kernel_bench_embed target)
  file(GLOB files CONFIGURE_DEPENDS ${ARGN})
  foreach(file IN LISTS files)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    cmake_path(GET file FILENAME name)
    file(READ ${file} text)
    file(CONFIGURE OUTPUT generated/${name}.inc CONTENT "R\"embedded(@text@)embedded\"\n" @ONLY)
  endforeach()
  target_include_directories(${target} PRIVATE ${PROJECT_BINARY_DIR}/generated)
endfunction()

function(kernel_bench_module name)
  cmake_parse_arguments(module "" "" "LINKS;EMBEDS" ${ARGN})
  add_library(kb_${name} STATIC)
  kernel_bench_sources(kb_${name} ${PROJECT_SOURCE_DIR}/src/${name})
  target_include_directories(kb_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(kb_${name} PUBLIC ${module_LINKS})
  if(module_EMBEDS)
    kernel_bench_embed(kb_${name} ${module_EMBEDS})
  endif()
endfunction()
