#pragma once

#include "editor/canvas/sheet.hpp"

namespace magnetar::editor {

enum class Alignment : std::uint8_t {
  left,
  right,
  top,
  bottom,
  spread_across,
  spread_down,
  straight
};

// Where the nodes are once they are in line. `straight` levels the wires among them, execution
// first.
Places aligned(const Sheet& sheet, const NodeIds& ids, Alignment how);

}  // namespace magnetar::editor
