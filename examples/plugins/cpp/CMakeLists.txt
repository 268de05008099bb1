cmake_minimum_required(VERSION 3.20)
project(strict_bench LANGUAGES CXX)

find_package(kernel_bench 0.1 CONFIG REQUIRED)
kernel_bench_add_plugin(strict strict.cpp)
