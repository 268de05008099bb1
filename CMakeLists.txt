cmake_minimum_required(VERSION 3.25)

file(STRINGS pyproject.toml version_line REGEX "^version = ")
string(REGEX MATCH "[0-9.]+" version "${version_line}")
project(kernel_bench VERSION ${version} LANGUAGES CXX)

option(KERNEL_BENCH_PYTHON "Build the kernel_eval extension module" ${SKBUILD})
option(KERNEL_BENCH_TESTS "Build the C++ tests and benchmarks" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -fno-semantic-interposition)

include(cmake/dependencies.cmake)
include(cmake/modules.cmake)

kernel_bench_module(base LINKS fmt::fmt nlohmann_json::nlohmann_json OpenSSL::Crypto
                    Threads::Threads)
kernel_bench_module(tensor LINKS kb_base hwy::hwy)
kernel_bench_module(suite LINKS kb_tensor libyaml)
kernel_bench_module(accuracy LINKS kb_tensor)
kernel_bench_module(scoring LINKS kb_base)
kernel_bench_module(process LINKS kb_base libseccomp)
kernel_bench_module(device LINKS kb_tensor)
kernel_bench_module(judge LINKS kb_suite kb_accuracy kb_scoring kb_process kb_device
                    LibArchive::LibArchive xxhash)
kernel_bench_module(report LINKS kb_suite kb_scoring)
kernel_bench_module(cli LINKS kb_judge kb_report CLI11::CLI11)
target_compile_definitions(kb_base PUBLIC KERNEL_BENCH_VERSION="${PROJECT_VERSION}")
include(cmake/report.cmake)

if(KERNEL_BENCH_PYTHON)
  include(cmake/python.cmake)
endif()
if(KERNEL_BENCH_TESTS)
  include(cmake/tests.cmake)
endif()
