# The extension module, and the data that a wheel carries.

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(_core NB_STATIC NB_SUPPRESS_WARNINGS NOSTRIP python/bindings/core.cpp
                    python/bindings/evaluation.cpp python/bindings/parts.cpp
                    python/bindings/values.cpp)
target_link_libraries(_core PRIVATE kb_cli)
target_link_options(_core PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(_core PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
if(KERNEL_BENCH_MANYLINUX)
  target_sources(_core PRIVATE python/bindings/bundled_openssl.cpp
                 python/bindings/highway_targets.cpp)
  target_link_options(_core PRIVATE LINKER:--wrap=SSL_CTX_set_default_verify_paths)
endif()
install(TARGETS _core DESTINATION kernel_eval)

if(NOT SKBUILD_STATE STREQUAL "editable")
  install(DIRECTORY tasks DESTINATION kernel_eval/data PATTERN __pycache__ EXCLUDE)
  install(DIRECTORY examples/tasks DESTINATION kernel_eval/data/examples PATTERN __pycache__ EXCLUDE)
endif()
