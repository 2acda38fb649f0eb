cmake_minimum_required(VERSION 3.28)
project(magnetar VERSION 0.1.0 LANGUAGES CXX)

# On where another project has added this one, as with FetchContent.
include(CMakeDependentOption)
cmake_dependent_option(MAGNETAR_EMBED_ONLY "Build magnetar::embed alone, with no renderer or Qt"
                       ON "NOT PROJECT_IS_TOP_LEVEL" OFF)

include(cmake/toolchain.cmake)
include(cmake/modules.cmake)
include(cmake/library.cmake)
include(cmake/plugin_host.cmake)
include(cmake/dependencies.cmake)

add_subdirectory(src)
if(MAGNETAR_EMBED_ONLY)
  return()
endif()
include(cmake/package.cmake)
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

enable_testing()
add_subdirectory(python)
add_subdirectory(examples/damage)
add_subdirectory(examples/embed)
add_subdirectory(examples/plugin/src)
add_subdirectory(benchmarks)
add_subdirectory(tests)
add_subdirectory(tests/install)
