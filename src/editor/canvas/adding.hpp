#pragma once

// The ways in which nodes come onto a canvas. Points are on its sheet.

#include <optional>
#include <string>
#include <vector>

#include "editor/canvas/canvas.hpp"

namespace magnetar::editor {

// With a pin, it offers only what fits, and joins it.
void open_palette(Canvas& canvas, QPointF point, const std::optional<PinName>& from = {});
// From the keyboard: it goes on from the one node that is selected, if that has a free output.
void open_palette(Canvas& canvas);

// Of several types it asks which, unless Ctrl says the first, Alt the second, or a pin under it.
void drop_types(Canvas& canvas, const std::vector<std::string>& types, QPointF point,
                Qt::KeyboardModifiers modifiers);
// Offers its nodes, and those that act on an entity, aimed at that child of the prefab or at self.
void drop_component(Canvas& canvas, const std::string& component, const std::string& child,
                    QPointF point);

void add_reroute(OpenGraph& graph, std::uint32_t wire, QPointF point);
// Round the selection, if there is one.
void add_comment(Canvas& canvas);
// Asks for a name, and joins the pin to a new variable of its type.
void promote_to_variable(Canvas& canvas, const PinName& pin);

}  // namespace magnetar::editor
