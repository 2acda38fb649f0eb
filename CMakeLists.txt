cmake_minimum_required(VERSION 3.28)
project(magnetar VERSION 0.1.0 LANGUAGES CXX)

include(cmake/toolchain.cmake)
include(cmake/modules.cmake)
include(cmake/library.cmake)

find_package(CLI11 CONFIG REQUIRED)
find_package(CURL REQUIRED)
find_package(EnTT CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(reproc++ CONFIG REQUIRED)
find_package(sleef CONFIG REQUIRED)
find_package(Threads REQUIRED)
find_package(tomlplusplus CONFIG REQUIRED)
find_package(utf8proc CONFIG REQUIRED)

add_subdirectory(src)
add_subdirectory(examples/damage)
add_subdirectory(benchmarks)

enable_testing()
add_subdirectory(tests)
