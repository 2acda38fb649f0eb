add_executable(damage_demo main.cpp)
target_link_libraries(damage_demo PRIVATE magnetar::sdk)
target_compile_definitions(damage_demo PRIVATE DAMAGE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
magnetar_library(damage_demo NAME damage FOLDER . HEADERS health.hpp)
