add_executable(magnetar_measure_physics jolt_alone.cpp main.cpp)
target_link_libraries(magnetar_measure_physics PRIVATE
  magnetar::host magnetar::nodes magnetar::physics Jolt::Jolt)
target_compile_definitions(magnetar_measure_physics PRIVATE
  BENCH_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
target_precompile_headers(magnetar_measure_physics REUSE_FROM magnetar_precompiled)
