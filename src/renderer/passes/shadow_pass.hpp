#pragma once

#include "renderer/scene/draw_list.hpp"

namespace magnetar::renderer {

// Draws the depths of what the sun sees, with the cascades side by side in one map.
class ShadowPass {
 public:
  explicit ShadowPass(SDL_GPUDevice* device);

  // Gives the map. With no cascades it draws nothing, and the map only fills its slot.
  Binding draw(Commands& commands, const DrawList& list, const Cascades& cascades);

 private:
  Canvas map_;
  Sampler comparison_;
};

}  // namespace magnetar::renderer
