# A checkout has the module once pixi has installed Python's environment. A sanitized module would
# need a sanitized Python.
file(GLOB Python_EXECUTABLE CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/.pixi/envs/python/bin/python3)
if(NOT Python_EXECUTABLE OR MAGNETAR_SANITIZE)
  return()
endif()

find_package(Python 3.14 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
nanobind_add_module(magnetar_python NOMINSIZE NOSTRIP PROTECT_STACK NB_SUPPRESS_WARNINGS ${sources})
target_compile_options(nanobind-static PRIVATE -w)
target_link_libraries(magnetar_python PRIVATE
  magnetar::host magnetar::nodes magnetar::audio magnetar::input magnetar::physics
  magnetar::assets magnetar::visuals magnetar::ui)
target_precompile_headers(magnetar_python REUSE_FROM magnetar_precompiled)
# Generated code and plugins call the engine here, as they would in a program.
set_target_properties(magnetar_python PROPERTIES OUTPUT_NAME _engine CXX_VISIBILITY_PRESET default)
target_link_options(magnetar_python PRIVATE LINKER:-Bsymbolic-functions)

# The package, ready to be imported from the build folder: the module, and links to the rest.
set(package ${CMAKE_CURRENT_BINARY_DIR}/magnetar)
set_target_properties(magnetar_python PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package})
file(MAKE_DIRECTORY ${package})
file(GLOB parts RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/magnetar CONFIGURE_DEPENDS
     magnetar/*.py magnetar/*.pyi)
foreach(part IN ITEMS py.typed empty_project LISTS parts)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/magnetar/${part} ${package}/${part} SYMBOLIC)
endforeach()

add_test(NAME Python.Package COMMAND ${Python_EXECUTABLE} -m pytest WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(Python.Package PROPERTIES ENVIRONMENT
  "PYTHONPATH=${CMAKE_CURRENT_BINARY_DIR};MAGNETAR_COMMAND=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/magnetar")
