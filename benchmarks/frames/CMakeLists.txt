add_executable(magnetar_measure_frames main.cpp)
target_link_libraries(magnetar_measure_frames PRIVATE magnetar::host magnetar::nodes magnetar::player)
target_compile_definitions(magnetar_measure_frames PRIVATE
  BENCH_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
target_precompile_headers(magnetar_measure_frames REUSE_FROM magnetar_precompiled)
