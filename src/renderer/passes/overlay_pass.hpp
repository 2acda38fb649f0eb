#pragma once

#include "renderer/gpu/stream.hpp"
#include "renderer/renderer.hpp"

namespace magnetar::renderer {

class OverlayPass {
 public:
  void prepare(Commands& commands, Overlay overlay, Vec2 screen);
  void draw(Pass& pass) const;

 private:
  Stream stream_;
  std::uint32_t count_ = 0;
};

}  // namespace magnetar::renderer
