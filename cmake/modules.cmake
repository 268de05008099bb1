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

function(kernel_bench_module name)
  cmake_parse_arguments(module "" "" LINKS ${ARGN})
  add_library(kb_${name} STATIC)
  kernel_bench_sources(kb_${name} ${PROJECT_SOURCE_DIR}/src/${name})
  target_include_directories(kb_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(kb_${name} PUBLIC ${module_LINKS})
endfunction()
