add_executable(magnetar_measure_editor main.cpp levels.cpp timing.cpp ../measure/large_class.cpp)
target_include_directories(magnetar_measure_editor PRIVATE ../measure)
target_link_libraries(magnetar_measure_editor PRIVATE magnetar::editor)
target_compile_definitions(magnetar_measure_editor PRIVATE MAGNETAR_COMMAND="$<TARGET_FILE:magnetar>"
  EXAMPLES_FOLDER="${PROJECT_SOURCE_DIR}/examples")
target_precompile_headers(magnetar_measure_editor REUSE_FROM qt_precompiled)
add_dependencies(magnetar_measure_editor magnetar)
