# The `magnetar` command with the node of the Calls workload.
add_executable(magnetar_bench nodes/main.cpp nodes/mix.cpp)
target_link_libraries(magnetar_bench PRIVATE magnetar::sdk)
magnetar_library(magnetar_bench NAME bench FOLDER nodes HEADERS mix.hpp)

add_executable(magnetar_measure measure/compile_time.cpp measure/large_class.cpp measure/main.cpp measure/memory.cpp
  measure/scenes.cpp measure/waits.cpp)
magnetar_library(magnetar_measure NAME measured FOLDER measure HEADERS mirror.hpp)
target_link_libraries(magnetar_measure PRIVATE magnetar::host magnetar::nodes)
target_compile_definitions(magnetar_measure PRIVATE BENCH_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}"
  SCRATCH_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")
target_precompile_headers(magnetar_measure REUSE_FROM magnetar_precompiled)

add_subdirectory(batch)
add_subdirectory(editor)
add_subdirectory(frames)
add_subdirectory(hour)
add_subdirectory(live)
add_subdirectory(locks)
add_subdirectory(physics)
