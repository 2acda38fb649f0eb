#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "authoring/graphs/diagram.hpp"

namespace magnetar::authoring {

// A node's size, and how far below its top each pin is.
struct Outline {
  Point size;
  std::vector<double> inputs;
  std::vector<double> outputs;
};

// Execution runs from left to right in straight rows, with each branch below the one before. What
// a node reads hangs below and to the left of it. No two nodes overlap.
//
// Gives a corner for each of `chosen`, from [0, 0] on. `outlines` are for all the diagram's nodes.
std::vector<Point> lay_out(const Diagram& diagram, std::span<const Outline> outlines,
                           std::span<const std::uint32_t> chosen);

}  // namespace magnetar::authoring
