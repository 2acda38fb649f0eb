#pragma once

#include "editor/desk.hpp"

class QWidget;

namespace magnetar::editor {

// Each class of the running game: whether it runs on the VM, natively or vectorised, and with the
// heat on, its time and its hottest node.
QWidget* make_classes_panel(Desk& desk);

}  // namespace magnetar::editor
