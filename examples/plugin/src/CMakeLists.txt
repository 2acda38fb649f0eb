# `magnetar run` builds this by itself. Built by hand, it writes a folder that any project can enable.
cmake_minimum_required(VERSION 3.25)
project(weather VERSION 1.0.0 LANGUAGES CXX)

find_package(magnetar REQUIRED)
magnetar_plugin(NAME weather HEADERS weather.hpp SOURCES weather.cpp EDITOR_SOURCES weather_editor.cpp)
