#pragma once

// Editing what is written on a node, where it stands.

#include <string>

#include "editor/canvas/canvas.hpp"

namespace magnetar::editor {

// Tab goes on to the node's next field.
void edit_field(Canvas& canvas, const Hit& hit);
// The first that it has. Gives false if it has none.
bool edit_first_field(Canvas& canvas, const std::string& node);
// A formula's or comment's text, or a custom event's name. Gives false if the node has no such.
bool edit_title(Canvas& canvas, const std::string& id);
// It asks for a name, if the node's pins have them.
void add_pin(Canvas& canvas, const std::string& id);

}  // namespace magnetar::editor
