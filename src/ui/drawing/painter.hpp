#pragma once

#include "frame/frame.hpp"
#include "ui/interaction/interaction.hpp"
#include "ui/layout/layout.hpp"

namespace magnetar::ui {

// Describes the elements as a frame's widgets.
class Painter {
 public:
  Painter(const Elements& elements, const Interaction& interaction)
      : elements_(elements), interaction_(interaction) {}

  void paint(World& world, frame::Frame& frame);

 private:
  const Elements& elements_;
  const Interaction& interaction_;
  Layout layout_;
};

}  // namespace magnetar::ui
