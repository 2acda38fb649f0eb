# The product from outside: in a terminal, as a package, and under programs of earlier releases.
add_subdirectory(../compatibility/0.1/embed embed_0_1)
add_subdirectory(../compatibility/0.1/plugin plugin_0_1)

if(NOT TARGET magnetar_python)
  return()
endif()
foreach(part IN ITEMS frozen_programs package terminal)
  add_test(NAME Install.${part} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    COMMAND ${PROJECT_SOURCE_DIR}/.pixi/envs/python/bin/python3 -m pytest tests/install/test_${part}.py)
  set_tests_properties(Install.${part} PROPERTIES ENVIRONMENT MAGNETAR_BUILD=${PROJECT_BINARY_DIR})
endforeach()
