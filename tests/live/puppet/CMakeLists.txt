# The child process of live_tests, and a library that it loads from memory.
add_library(live_puppet_library MODULE library.cpp)
add_executable(live_puppet puppet.cpp tricks.cpp)
target_link_libraries(live_puppet PRIVATE magnetar::live)
target_include_directories(live_puppet PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(live_puppet PRIVATE MAGNETAR_LIBRARY="$<TARGET_FILE:live_puppet_library>")
add_dependencies(live_puppet live_puppet_library)
# The faults are meant, and must reach the processor.
foreach(target IN ITEMS live_puppet live_puppet_library)
  target_compile_options(${target} PRIVATE -O0 -fno-sanitize=undefined)
endforeach()

target_compile_definitions(live_tests PRIVATE MAGNETAR_PUPPET="$<TARGET_FILE:live_puppet>")
add_dependencies(live_tests live_puppet)
