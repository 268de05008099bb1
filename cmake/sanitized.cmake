# What only scripts/utils/sanitize.sh builds.

# Compiling takes longer than the tests, but for the modules that touch every element.
foreach(target kb_tensor kb_accuracy)
  target_compile_options(${target} PRIVATE -O1)
endforeach()

if(KERNEL_BENCH_SANITIZE STREQUAL "thread")
  add_library(tsan_wrappers OBJECT tests/sanitizers/tsan_wrappers.cpp)
  target_link_libraries(kb_process INTERFACE $<TARGET_OBJECTS:tsan_wrappers>)
  add_dependencies(kb_process tsan_wrappers)
  foreach(name clone close dup2 open sendmsg socket waitid write)
    target_link_options(kb_process INTERFACE LINKER:--wrap=${name})
  endforeach()
  # For the same reason, glibc's other names for two functions that cannot be wrapped.
  target_compile_definitions(kb_process PRIVATE vfork=__vfork _exit=_Exit)
  # It runs on a thread of glibc's own, on which TSan crashes.
  target_compile_options(kb_http PUBLIC -UCPPHTTPLIB_USE_NON_BLOCKING_GETADDRINFO)
endif()

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module Development.Embed)
get_target_property(bindings _core SOURCES)
add_executable(sanitized_python tests/sanitizers/python.cpp ${bindings})
target_link_libraries(sanitized_python PRIVATE kb_cli nanobind-static Python::Python)
file(REAL_PATH ${Python_EXECUTABLE} plain_python)
target_compile_definitions(sanitized_python PRIVATE KERNEL_BENCH_PLAIN_PYTHON="${plain_python}")
set_target_properties(sanitized_python PROPERTIES OUTPUT_NAME python
                      RUNTIME_OUTPUT_DIRECTORY env/bin)
set_target_properties(_core PROPERTIES EXCLUDE_FROM_ALL ON)
