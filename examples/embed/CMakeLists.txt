cmake_minimum_required(VERSION 3.28)
project(embed LANGUAGES CXX)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)  # or CMake would need clang-scan-deps too

# An installed Magnetar, or else its source. See docs/install.md.
set(MAGNETAR_GIT_URL "" CACHE STRING "Where to fetch Magnetar from, instead of finding it")
if(MAGNETAR_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(magnetar GIT_REPOSITORY ${MAGNETAR_GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(magnetar)
else()
  find_package(magnetar 0.1 REQUIRED)
endif()

add_executable(embed main.cpp)
target_link_libraries(embed PRIVATE magnetar::embed)
