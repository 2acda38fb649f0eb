#include "frame/frame.hpp"

namespace magnetar::frame {

void Frame::clear() {
  camera = {};
  environment = {};
  [](auto&... lists) { (lists.clear(), ...); }(lights, batches, instances, joints, particles, lines,
                                               widgets, letters, resources.meshes,
                                               resources.textures, resources.fonts);
}

}  // namespace magnetar::frame
