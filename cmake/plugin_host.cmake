include(CMakePackageConfigHelpers)
include(${CMAKE_CURRENT_LIST_DIR}/plugin/plugin.cmake)

# The build folder is the package that a plugin finds, whether or not it is part of this build.
configure_file(${CMAKE_CURRENT_LIST_DIR}/plugin/magnetarConfig.cmake.in magnetarConfig.cmake @ONLY)
write_basic_package_version_file(magnetarConfigVersion.cmake COMPATIBILITY SameMinorVersion)
set(magnetar_DIR ${PROJECT_BINARY_DIR})

# Tells the host its ABI and its tools, and has each program that links it offer the whole public API.
function(magnetar_host_plugins)
  magnetar_digest_of_headers(digest)
  set_property(SOURCE host/plugin/plugin_library.cpp PROPERTY COMPILE_DEFINITIONS
    MAGNETAR_DIGEST_OF_HEADERS=${digest})
  cmake_path(GET CMAKE_MAKE_PROGRAM PARENT_PATH tools)
  find_program(MAGNETAR_NINJA ninja HINTS ${tools} REQUIRED)
  set_property(SOURCE host/plugin/cmake_build.cpp PROPERTY COMPILE_DEFINITIONS
    MAGNETAR_CMAKE="${CMAKE_COMMAND}" MAGNETAR_NINJA="${MAGNETAR_NINJA}"
    MAGNETAR_PACKAGE_FOLDER="${PROJECT_BINARY_DIR}" MAGNETAR_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")

  # A linker would leave out the files that only a plugin calls.
  set(archives core maths reflect engine batch query game host)
  list(TRANSFORM archives REPLACE "(.+)" "$<TARGET_FILE:magnetar_\\1>")
  target_link_options(magnetar_host INTERFACE LINKER:--whole-archive ${archives} LINKER:--no-whole-archive)
endfunction()
