find_package(GTest CONFIG REQUIRED)
find_package(PNG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)
find_package(SDL3 CONFIG REQUIRED)
include(GoogleTest)

# Tests compile faster unoptimised, but would then give a fuzzer slow copies of inline functions.
set(test_options $<$<NOT:$<BOOL:${MAGNETAR_FUZZ}>>:-O0> -Wno-deprecated-declarations)

file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/precompiled.cpp CONTENT "")
foreach(name IN ITEMS tests_precompiled editor_tests_precompiled)
  add_library(${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/precompiled.cpp)
  target_precompile_headers(${name} PRIVATE
    <filesystem> <fmt/format.h> <gmock/gmock.h> <gtest/gtest.h>)
  target_link_libraries(${name} PRIVATE fmt::fmt GTest::gmock)
  target_compile_options(${name} PRIVATE ${test_options})
  set_property(TARGET ${name} PROPERTY CXX_COMPILER_LAUNCHER)
endforeach()
target_precompile_headers(editor_tests_precompiled PRIVATE
  $<TARGET_PROPERTY:qt_precompiled,PRECOMPILE_HEADERS>)
target_link_libraries(editor_tests_precompiled PRIVATE qt_precompiled)

# magnetar_tests(NAME FOLDERS folder... LINKS library...): one executable for several test folders.
function(magnetar_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 tests "" "PRECOMPILED" "FOLDERS;LINKS")
  if(NOT tests_PRECOMPILED)
    set(tests_PRECOMPILED tests_precompiled)
  endif()
  list(TRANSFORM tests_FOLDERS APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${tests_FOLDERS})
  add_executable(${name} ${sources} ${CMAKE_CURRENT_BINARY_DIR}/precompiled.cpp)
  target_include_directories(${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${name} PRIVATE ${tests_LINKS} GTest::gmock_main rapidcheck)
  target_compile_options(${name} PRIVATE ${test_options})
  target_precompile_headers(${name} REUSE_FROM ${tests_PRECOMPILED})
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
endfunction()

if(MAGNETAR_SANITIZE STREQUAL thread)
  add_library(known_races OBJECT threads/known_races.cpp)
  target_link_libraries(magnetar_core INTERFACE $<TARGET_OBJECTS:known_races>)
endif()

magnetar_tests(document_tests FOLDERS core json expression blueprint/graph LINKS magnetar::graph)

# Stages, sketches and sample nodes, for the tests that run games.
file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(tests_support OBJECT ${support_sources} ${CMAKE_CURRENT_BINARY_DIR}/precompiled.cpp)
target_include_directories(tests_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(tests_support PUBLIC magnetar::host magnetar::nodes reproc++ GTest::gmock)
target_compile_options(tests_support PRIVATE ${test_options})
target_precompile_headers(tests_support REUSE_FROM tests_precompiled)

magnetar_tests(engine_tests
  FOLDERS behaviour maths reflect engine engine/samples blueprint/ir blueprint/compiler blueprint/codegen
          blueprint/vm blueprint/native blueprint/nodes host host/session apps differential
          authoring
  LINKS tests_support magnetar::authoring magnetar::sdk magnetar::input)
file(GLOB test_headers RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS support/nodes/*.hpp)
magnetar_library(tests_support NAME test_nodes FOLDER . HEADERS ${test_headers})
magnetar_library(engine_tests NAME test_subsystems FOLDER .
  HEADERS engine/samples/lights.hpp engine/samples/turret.hpp)
# For the tests that run the command itself.
add_dependencies(engine_tests magnetar)
file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/test_nodes_library/support/paths.hpp @ONLY CONTENT [=[
#pragma once
#define MAGNETAR_COMMAND "@CMAKE_RUNTIME_OUTPUT_DIRECTORY@/magnetar"
#define MAGNETAR_SOURCE_FOLDER "@PROJECT_SOURCE_DIR@"
]=])

add_subdirectory(fuzz)

magnetar_tests(batch_tests FOLDERS batch query LINKS tests_support)
magnetar_tests(vectorize_tests FOLDERS blueprint/vectorize LINKS tests_support)

# Each of these links one subsystem alone.
foreach(subsystem IN ITEMS audio input physics)
  magnetar_tests(${subsystem}_tests FOLDERS ${subsystem} LINKS tests_support magnetar::${subsystem})
endforeach()

# What is seen. Each links no more than it needs.
magnetar_tests(assets_tests FOLDERS assets import
  LINKS tests_support magnetar::assets magnetar::import magnetar::picture libjpeg-turbo::turbojpeg PNG::PNG)
magnetar_tests(renderer_tests FOLDERS frame renderer LINKS magnetar::renderer SDL3::SDL3)
target_sources(renderer_tests PRIVATE support/allocation_count.cpp)
find_file(MAGNETAR_LAVAPIPE NAMES lvp_icd.x86_64.json lvp_icd.json PATH_SUFFIXES share/vulkan/icd.d REQUIRED)
target_compile_definitions(renderer_tests PRIVATE MAGNETAR_LAVAPIPE="${MAGNETAR_LAVAPIPE}")
magnetar_tests(visuals_tests FOLDERS visuals LINKS tests_support magnetar::visuals)
magnetar_tests(ui_tests FOLDERS ui typeset LINKS tests_support magnetar::ui magnetar::typeset)
target_compile_definitions(ui_tests PRIVATE MAGNETAR_FONT_FOLDER="${MAGNETAR_FONT_FOLDER}")

magnetar_tests(player_tests FOLDERS player watch LINKS tests_support magnetar::watch PNG::PNG)
add_dependencies(player_tests magnetar)

find_library(MAGNETAR_XCB xcb REQUIRED)
magnetar_tests(editor_tests FOLDERS editor LINKS tests_support magnetar::editor ${MAGNETAR_XCB}
  PRECOMPILED editor_tests_precompiled)
target_sources(editor_tests PRIVATE player/desktop.cpp)
add_subdirectory(plugins/glitch)
add_dependencies(editor_tests magnetar-editor weather_plugin glitch_plugin)

magnetar_tests(live_tests FOLDERS live LINKS magnetar::live)
target_compile_definitions(live_tests PRIVATE MAGNETAR_COMMAND="$<TARGET_FILE:magnetar>")
add_dependencies(live_tests magnetar)
add_subdirectory(live/puppet)

# Lists all that each of these targets links, however indirectly, for host/layering_test.cpp.
set(link_lists "")
foreach(name IN ITEMS engine runtime game host nodes assets audio input physics visuals ui
                      typeset renderer import authoring editor)
  magnetar_linked_by(magnetar_${name} linked)
  string(APPEND link_lists "{\"${name}\", \"$<TARGET_FILE:magnetar_${name}>\", \"${linked}\"},\n")
endforeach()
file(GENERATE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/test_subsystems_library/host/link_lists.hpp CONTENT
  "#define MAGNETAR_NM \"${CMAKE_NM}\"\nconst Module modules[] = {${link_lists}};\n")

magnetar_tests(plugin_tests FOLDERS plugins LINKS tests_support)
add_subdirectory(plugins/almanac)
add_dependencies(plugin_tests magnetar almanac_plugin)
file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/test_nodes_library/plugins/built_paths.hpp @ONLY CONTENT [=[
#pragma once
#define MAGNETAR_BUILT_PLUGINS "@CMAKE_BINARY_DIR@/plugins"
#define MAGNETAR_NM "@CMAKE_NM@"
]=])

magnetar_tests(ship_tests FOLDERS ship LINKS tests_support)
add_dependencies(ship_tests magnetar almanac_plugin)

# `magnetar import` is tested from Python, where graphs are short to write and NumPy is a peer.
file(GLOB python CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/.pixi/envs/python/bin/python3)
if(python)
  foreach(part IN ITEMS faults flows khronos maths random_flows scenes)
    add_test(NAME Import.${part} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
      COMMAND ${python} -m pytest -rs tests/import/projects/test_${part}.py)
    set_tests_properties(Import.${part} PROPERTIES
      ENVIRONMENT MAGNETAR_COMMAND=$<TARGET_FILE:magnetar>
      SKIP_REGULAR_EXPRESSION "MAGNETAR_TEST_DATA is not set")
  endforeach()
endif()

add_test(NAME Examples.Damage COMMAND damage_demo)
set_tests_properties(Examples.Damage PROPERTIES PASS_REGULAR_EXPRESSION
  "goblin died on tick 30.*knight has 40 left.*Both back ends give the same result")
