add_executable(magnetar_measure_hour main.cpp ${PROJECT_SOURCE_DIR}/tests/apps/arena_bot.cpp)
target_include_directories(magnetar_measure_hour PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(magnetar_measure_hour PRIVATE
  magnetar::host magnetar::nodes magnetar::player magnetar::audio)
target_compile_definitions(magnetar_measure_hour PRIVATE
  ARENA_FOLDER="${PROJECT_SOURCE_DIR}/examples/arena")
target_precompile_headers(magnetar_measure_hour REUSE_FROM magnetar_precompiled)
