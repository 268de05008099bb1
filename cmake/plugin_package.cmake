# The installed headers and CMake package that C++ plugins are built against.
