#pragma once

#include "renderer/gpu/commands.hpp"

namespace magnetar::renderer {

// Adds the glow to the scene, brings it into the display's range, and lays it on the backdrop.
struct ToneMapping {
  void draw(Pass& pass) const;

  Binding scene;
  Binding glow;      // read if `bloom` is above 0
  Binding backdrop;  // in sRGB
  float bloom = 0;
  bool has_backdrop = false;
};

}  // namespace magnetar::renderer
