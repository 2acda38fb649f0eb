#pragma once

// What can be done to a canvas's selection.

#include <QKeySequence>
#include <span>
#include <string>

#include "editor/canvas/canvas.hpp"

namespace magnetar::editor {

struct GraphCommand {
  enum class Group : std::uint8_t { clipboard, add, collapse, arrange, align, view, debug };

  Group group;
  const char* caption;
  const char* keys;   // apart by "; "
  std::size_t needs;  // how many nodes must be selected
  void (*run)(Canvas& canvas);
};
std::span<const GraphCommand> graph_commands();

// To the grid, unless the user has turned that off.
QPointF snapped(const Desk& desk, QPointF point);
// With all that their comments hold.
NodeIds with_contents(const Sheet& sheet, NodeIds ids);

// `way` is one step along an axis.
void nudge(OpenGraph& graph, QPointF way);
void select_neighbour(Canvas& canvas, QPointF way);
// A graph, a variable, another file, or a C++ header.
void go_to_definition(OpenGraph& graph, const std::string& id);

}  // namespace magnetar::editor
