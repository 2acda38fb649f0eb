# Writes what find_package(magnetar) reads: one for the build folder, and one for ./dev package.
include(CMakePackageConfigHelpers)

function(magnetar_write_config folder)
  configure_file(${PROJECT_SOURCE_DIR}/cmake/plugin/magnetarConfig.cmake.in
                 ${folder}/magnetarConfig.cmake @ONLY)
  write_basic_package_version_file(${folder}/magnetarConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
endfunction()

block()
  set(root "[==[${PROJECT_SOURCE_DIR}]==]")
  set(engine_libraries "[==[${PROJECT_BINARY_DIR}/lib]==]")
  set(dependencies "[==[${MAGNETAR_QT_LIBRARIES}]==]")
  set(qt_headers "[==[${MAGNETAR_QT_HEADERS}]==]")
  magnetar_library_headers(folders standard assets audio input physics ui visuals)
  set(library_headers "[==[${folders}]==]")
  set(toolchain "")
  set(cpp_headers "")
  magnetar_write_config(${PROJECT_BINARY_DIR})

  set(root [["${CMAKE_CURRENT_LIST_DIR}/.."]])
  set(engine_libraries [["${root}/lib"]])
  set(dependencies [["${root}/lib"]])
  set(qt_headers [["${root}/share/magnetar/qt"]])
  set(library_headers "")
  set(toolchain [[--no-default-config "--config=${root}/share/magnetar/clang.cfg"]])
  set(cpp_headers [["--config=${root}/share/magnetar/cpp_headers.cfg"]])
  magnetar_write_config(${PROJECT_BINARY_DIR}/packaged)
endblock()

# The examples and tests of this build find it too.
set(magnetar_DIR ${PROJECT_BINARY_DIR})

add_custom_target(magnetar_package_parts)
add_dependencies(magnetar_package_parts
  magnetar magnetar-editor magnetar_embed magnetar_shared_sdk magnetar_notices)
