# Finds the libraries, and names all that are missing in one message.

if(Python_EXECUTABLE)
  # A conda environment keeps its libraries beside its interpreter.
  cmake_path(GET Python_EXECUTABLE PARENT_PATH python_bin)
  cmake_path(GET python_bin PARENT_PATH python_prefix)
  list(APPEND CMAKE_PREFIX_PATH ${python_prefix})
endif()
list(APPEND CMAKE_PREFIX_PATH $ENV{CONDA_PREFIX})

set(missing "")
macro(note_missing conda debian)
  string(APPEND missing "\n  ${conda} (conda-forge) or ${debian} (Debian)")
endmacro()

macro(need_package package conda debian)
  find_package(${package} QUIET)
  if(NOT ${package}_FOUND)
    note_missing(${conda} ${debian})
  endif()
endmacro()

# For C libraries that ship no CMake package.
macro(need_library target header library conda debian)
  find_path(${target}_INCLUDE ${header})
  find_library(${target}_LIBRARY ${library})
  if(${target}_INCLUDE AND ${target}_LIBRARY)
    add_library(${target} UNKNOWN IMPORTED)
    set_target_properties(${target} PROPERTIES IMPORTED_LOCATION ${${target}_LIBRARY}
                          INTERFACE_INCLUDE_DIRECTORIES ${${target}_INCLUDE})
  else()
    note_missing(${conda} ${debian})
  endif()
endmacro()

find_package(Threads REQUIRED)
need_package(CLI11 cli11 libcli11-dev)
need_package(fmt fmt libfmt-dev)
need_package(hwy libhwy libhwy-dev)
need_package(LibArchive libarchive libarchive-dev)
need_package(nlohmann_json nlohmann_json nlohmann-json3-dev)
need_package(OpenSSL openssl libssl-dev)
need_library(libseccomp seccomp.h seccomp libseccomp libseccomp-dev)
need_library(sqlite3 sqlite3.h sqlite3 libsqlite libsqlite3-dev)
need_library(libyaml yaml.h yaml yaml libyaml-dev)
need_library(xxhash xxhash.h xxhash xxhash libxxhash-dev)

# A header with a CMake package on conda-forge, a library with a pkg-config file in Debian.
find_package(httplib QUIET)
if(NOT httplib_FOUND)
  find_package(PkgConfig QUIET)
  if(PkgConfig_FOUND)
    pkg_check_modules(httplib QUIET IMPORTED_TARGET GLOBAL cpp-httplib)
  endif()
  if(httplib_FOUND)
    add_library(httplib::httplib ALIAS PkgConfig::httplib)
  else()
    note_missing(cpp-httplib "libcpp-httplib-dev and pkgconf")
  endif()
endif()

if(missing)
  message(FATAL_ERROR "kernel-bench needs these libraries:${missing}")
endif()
