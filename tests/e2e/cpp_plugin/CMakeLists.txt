cmake_minimum_required(VERSION 3.20)
project(test_plugins LANGUAGES CXX)

add_subdirectory(../../../examples/plugins/cpp example)

kernel_bench_add_plugin(moody moody.cpp)
# A C++ runtime other than the core's, as every plugin has when the core comes from a wheel.
target_link_options(moody PRIVATE -static-libstdc++ -static-libgcc)
