find_package(Freetype REQUIRED)
magnetar_module(ship USES host image assets audio LINKS reproc++ Freetype::Freetype)

add_executable(magnetar_notices ../apps/notices.cpp)
target_link_libraries(magnetar_notices PRIVATE magnetar::ship)

set(lists ${CMAKE_CURRENT_BINARY_DIR}/lists)
file(GENERATE OUTPUT ${lists}/standard.txt
  CONTENT "$<JOIN:$<TARGET_PROPERTY:magnetar_nodes,MAGNETAR_PARTS>,\n>")

# A game's program lacks only its generated code. CMake works out how each kind is linked, and
# instead of the linker, a script writes that down.
foreach(kind IN ITEMS client server)
  add_executable(magnetar_${kind}_inputs ${PROJECT_SOURCE_DIR}/src/apps/shipped_programs/${kind}.cpp)
  target_link_libraries(magnetar_${kind}_inputs PRIVATE magnetar::shipped magnetar::nodes
    magnetar::assets magnetar::audio magnetar::input magnetar::physics magnetar::ui magnetar::visuals)
  set_target_properties(magnetar_${kind}_inputs PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${lists} OUTPUT_NAME ${kind} SUFFIX .txt
    CXX_LINKER_LAUNCHER "${CMAKE_COMMAND};-P;${PROJECT_SOURCE_DIR}/cmake/list_link_inputs.cmake;--")
endforeach()
target_link_libraries(magnetar_client_inputs PRIVATE magnetar::player)
