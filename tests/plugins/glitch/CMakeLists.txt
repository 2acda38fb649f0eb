find_package(magnetar REQUIRED)
magnetar_plugin(NAME glitch EDITOR_SOURCES glitch.cpp)
