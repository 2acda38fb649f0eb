#pragma once

#include "editor/desk.hpp"

class QWidget;

namespace magnetar::editor {

// Asks what to add to one of a class's lists, adds it, and shows it. Where the parent has functions
// or events, it also offers to override those.
void ask_to_add_member(QWidget* parent, QPoint global, Desk& desk, const std::string& file,
                       const authoring::Path& list);

}  // namespace magnetar::editor
