add_executable(magnetar_measure_batch expressions.cpp main.cpp seek.cpp)
magnetar_library(magnetar_measure_batch NAME batch_bench FOLDER . HEADERS health.hpp)
target_link_libraries(magnetar_measure_batch PRIVATE magnetar::host magnetar::nodes)
target_include_directories(magnetar_measure_batch PRIVATE ../peers)
target_compile_definitions(magnetar_measure_batch PRIVATE
  GRAPH_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/../graphs" SCRATCH_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")
target_precompile_headers(magnetar_measure_batch REUSE_FROM magnetar_precompiled)
