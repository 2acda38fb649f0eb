cmake_minimum_required(VERSION 3.25)
project(harbour VERSION 1.0.0 LANGUAGES CXX)

find_package(magnetar 0.1 REQUIRED)
magnetar_plugin(NAME harbour HEADERS harbour.hpp SOURCES harbour.cpp EDITOR_SOURCES harbour_editor.cpp)
