#pragma once

#include <QString>

#include "editor/canvas/open_graph.hpp"

namespace magnetar::editor {

// As HTML, or empty. Its link is to the node's definition, and holds the node's id in hexadecimal.
QString tooltip_for(const OpenGraph& graph, const Hit& hit);

}  // namespace magnetar::editor
