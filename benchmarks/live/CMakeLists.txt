add_executable(magnetar_measure_live child.cpp main.cpp ../measure/large_class.cpp)
target_include_directories(magnetar_measure_live PRIVATE ../measure)
target_link_libraries(magnetar_measure_live PRIVATE magnetar::host magnetar::nodes)
target_compile_definitions(magnetar_measure_live PRIVATE
  MAGNETAR_COMMAND="$<TARGET_FILE:magnetar>" SCRATCH_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")
target_precompile_headers(magnetar_measure_live REUSE_FROM magnetar_precompiled)
add_dependencies(magnetar_measure_live magnetar)
