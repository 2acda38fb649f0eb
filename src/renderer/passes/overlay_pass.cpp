#include "renderer/passes/overlay_pass.hpp"

#include "renderer/gpu/records.hpp"

namespace magnetar::renderer {

void OverlayPass::prepare(Commands& commands, Overlay overlay, Vec2 screen) {
  count_ = static_cast<std::uint32_t>(overlay.size());
  if (count_ == 0) return;
  stream_.fill<PointRecord>(commands, count_, [&](PointRecord* room) {
    for (const auto& [position, color] : overlay) {
      *room++ = {Lanes{2 * position.x / screen.x - 1, 1 - 2 * position.y / screen.y, 0, 0},
                 within(lanes(color), 0, 1)};
    }
  });
}

void OverlayPass::draw(Pass& pass) const {
  if (count_ == 0) return;
  pass.use({.program = Program::overlay, .is_blended = true});
  pass.bind_vertices(0, stream_.buffer());
  pass.draw(count_);
}

}  // namespace magnetar::renderer
