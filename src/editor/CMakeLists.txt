find_package(Qt6 6.11 CONFIG REQUIRED COMPONENTS Widgets GLOBAL)
find_library(MAGNETAR_VTERM vterm REQUIRED)

# A file takes several times as long without these precompiled.
file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/precompiled.cpp CONTENT "")
add_library(qt_precompiled OBJECT ${CMAKE_CURRENT_BINARY_DIR}/precompiled.cpp)
target_precompile_headers(qt_precompiled PRIVATE
  <QAbstractListModel> <QApplication> <QBoxLayout> <QHeaderView> <QKeyEvent> <QLabel> <QLineEdit>
  <QMainWindow> <QMenu> <QPainter> <QPointer> <QProcess> <QPushButton> <QScrollArea> <QSettings>
  <QTableView> <QTimer> <QToolButton> <QTreeWidget>
  <algorithm> <condition_variable> <deque> <expected> <filesystem> <functional> <map> <ranges> <set>
  <thread> <unordered_map> <unordered_set> <fmt/format.h>)
target_link_libraries(qt_precompiled PUBLIC Qt6::Widgets fmt::fmt)
target_compile_definitions(qt_precompiled PUBLIC QT_NO_KEYWORDS)
set_property(TARGET qt_precompiled PROPERTY CXX_COMPILER_LAUNCHER)

magnetar_module(editor USES authoring PRECOMPILED qt_precompiled
  LINKS Qt6::Widgets magnetar::renderer magnetar::typeset SDL3::SDL3 ${MAGNETAR_VTERM}
        tomlplusplus::tomlplusplus)
target_link_libraries(magnetar_editor PUBLIC qt_precompiled)

# For plugins' editor libraries: what they are built with, and what they must have been.
cmake_path(ABSOLUTE_PATH QT6_INSTALL_HEADERS BASE_DIRECTORY ${QT6_INSTALL_PREFIX} OUTPUT_VARIABLE qt_headers)
cmake_path(ABSOLUTE_PATH QT6_INSTALL_LIBS BASE_DIRECTORY ${QT6_INSTALL_PREFIX} OUTPUT_VARIABLE qt_libraries)
set(MAGNETAR_QT_HEADERS ${qt_headers} CACHE INTERNAL "")
set(MAGNETAR_QT_LIBRARIES ${qt_libraries} CACHE INTERNAL "")
magnetar_digest_of_headers(digest)
set_property(SOURCE plugins/editor_library.cpp PROPERTY COMPILE_DEFINITIONS
  MAGNETAR_DIGEST_OF_HEADERS=${digest})

add_executable(magnetar-editor ../apps/editor.cpp)
target_link_libraries(magnetar-editor PRIVATE magnetar::editor)
add_dependencies(magnetar-editor magnetar)
