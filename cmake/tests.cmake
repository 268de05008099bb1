# One test program per directory of tests/unit/, and one benchmark per benchmarks/*.cpp.

find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
enable_testing()

file(GLOB directories CONFIGURE_DEPENDS LIST_DIRECTORIES true tests/unit/*)
foreach(directory IN LISTS directories)
  cmake_path(GET directory FILENAME module)
  if(NOT TARGET kb_${module})
    continue()
  endif()
  add_executable(test_${module})
  kernel_bench_sources(test_${module} ${directory})
  target_include_directories(test_${module} PRIVATE tests/unit)
  target_link_libraries(test_${module} PRIVATE kb_${module} GTest::gmock_main rapidcheck)
  target_compile_definitions(test_${module} PRIVATE KERNEL_BENCH_ROOT="${PROJECT_SOURCE_DIR}")
  # Compiling takes far longer than running.
  target_compile_options(test_${module} PRIVATE -O0)
  add_test(NAME ${module} COMMAND test_${module} --gtest_brief=1)
  set_tests_properties(${module} PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
endforeach()

file(GLOB programs CONFIGURE_DEPENDS benchmarks/*.cpp tests/drivers/*.cpp)
foreach(program IN LISTS programs)
  cmake_path(GET program STEM name)
  add_executable(${name} ${program})
  target_link_libraries(${name} PRIVATE kb_accuracy kb_device)
endforeach()
