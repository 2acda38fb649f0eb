#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "editor/canvas/wire_curve.hpp"

namespace magnetar::editor {

struct RoutedWire {
  WireCurve curve;
  std::uint32_t from = 0;  // among the obstacles
  std::uint32_t to = 0;
};

// A wire that passes behind a node looks joined to it. This gives each such wire a lane above or
// below what is in its way, where a free one is near. Wires from one pin may share a lane.
void route(std::span<RoutedWire> wires, std::span<const QRectF> obstacles);

}  // namespace magnetar::editor
