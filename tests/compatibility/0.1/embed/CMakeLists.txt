cmake_minimum_required(VERSION 3.25)
project(ranch LANGUAGES CXX)

find_package(magnetar 0.1 REQUIRED)

add_executable(ranch main.cpp)
target_link_libraries(ranch PRIVATE magnetar::embed)
magnetar_library(ranch NAME ranch FOLDER . HEADERS ranch.hpp)

add_executable(ranch_command command.cpp)
target_link_libraries(ranch_command PRIVATE magnetar::sdk)
