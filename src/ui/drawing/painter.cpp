#include "ui/drawing/painter.hpp"

#include "ui/drawing/brush.hpp"
#include "visuals/publish.hpp"

namespace magnetar::ui {
namespace {

frame::Moving<Vec3> anchor_of(World& world, const Placed& placed) {
  if (placed.follows == Entity::none) return {};
  const auto [before, now] = visuals::published_place(world, placed.follows);
  return {placed.anchor_beside(before), placed.anchor_beside(now)};
}

}  // namespace

void Painter::paint(World& world, frame::Frame& frame) {
  if (elements_.all().empty()) return;
  auto& assets = world.require<assets::Assets>();
  const auto everything = [](const Element&) { return true; };
  for (const Placed& placed : layout_.arrange(world, elements_, everything)) {
    if (placed.opacity == 0) continue;
    const Element& element = *placed.element;
    const Entity entity = element.entity;
    const Brush brush(frame, assets, placed, anchor_of(world, placed));
    if (element.has(Part::image)) brush.draw(*world.get<Image>(entity));
    if (element.has(Part::bar)) brush.draw(*world.get<Bar>(entity));
    if (element.has(Part::button)) {
      brush.draw(*world.get<Button>(entity), {.is_hovered = interaction_.hovered() == entity,
                                              .is_focused = interaction_.focused() == entity,
                                              .is_pressed = interaction_.looks_pressed(entity)});
    }
    if (element.has(Part::text)) brush.draw(*world.get<Text>(entity));
  }
}

}  // namespace magnetar::ui
