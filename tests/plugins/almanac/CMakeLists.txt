find_package(magnetar REQUIRED)
magnetar_plugin(NAME almanac VERSION 2.0 NEEDS weather HEADERS almanac.hpp SOURCES almanac.cpp)
target_compile_options(almanac_plugin PRIVATE -O0)
