#include "editor/level/level_picture.hpp"

#include <QRectF>

#include "authoring/staging/outlines.hpp"
#include "authoring/staging/scenery.hpp"
#include "editor/level/levels.hpp"
#include "maths/transform.hpp"

namespace magnetar::editor {
namespace {

using namespace authoring;
using maths::widen;
using Entities = std::vector<const SceneEntity*>;

// More would hide the level, and slow its picture.
constexpr std::size_t most_outlines = 300;
constexpr std::size_t most_boxes = 60;

bool shows_outlines(const OpenLevel& level) {
  return level.desk.preferences.get("level/outlines", true).toBool();
}

Entities nearest_outlined(const Scenery& scenery, maths::Vec4d eye) {
  Entities nearest = scenery.outlined();
  if (nearest.size() <= most_outlines) return nearest;
  std::ranges::nth_element(nearest, nearest.begin() + most_outlines, {},
                           [&](const SceneEntity* entity) {
                             const maths::Vec4d way = widen(entity->world.position) - eye;
                             return dot(way, way);
                           });
  nearest.resize(most_outlines);
  return nearest;
}

// Each gets a box round all that is below it, along its own axes. Very many get one box together.
void mark_selection(OpenLevel& level, const Entities& selected, frame::Frame& frame,
                    Overlay& overlay) {
  const bool is_crowd = selected.size() > most_boxes;
  std::unordered_map<const SceneEntity*, Bounds> chosen(selected.size());
  for (const SceneEntity* entity : selected) chosen.try_emplace(entity);
  Bounds crowd;
  for (const Scenery::Solid& solid : level.scenery().solids()) {
    const SceneEntity* above = solid.entity;
    while (above != nullptr && !chosen.contains(above)) above = above->parent;
    if (above == nullptr) continue;
    const Transform& place = solid.entity->world;
    if (is_crowd) {
      crowd.add(place.position);
    } else {
      chosen[above].add(solid.figure->bounds,
                        maths::relative({above->world.position, above->world.rotation}, place));
    }
    if (selected.size() == 1) continue;
    for (frame::Instance& part :
         std::span(frame.instances)
             .subspan(solid.first_instance, solid.figure->model->parts.size()))
      part.emissive = (widen(part.emissive) + maths::Vec4d{0.2, 0.08, 0}).vec3();
  }
  Lines boxes;
  add_box(crowd, {}, selection_color, boxes);
  for (const SceneEntity* entity : selected | std::views::take(most_boxes))
    add_box(chosen[entity], {entity->world.position, entity->world.rotation}, selection_color,
            boxes);
  overlay.lines(std::move(boxes), 1.5F);
}

}  // namespace

frame::Frame picture_of(OpenLevel& level, const frame::Frame* game, const Rover& rover, Vec2 screen,
                        Overlay& overlay) {
  frame::Frame frame = game != nullptr ? *game : level.scenery().frame();
  frame.widgets.clear();
  frame.screen = screen;
  frame.camera = rover.camera();
  if (rover.is_flat) frame.environment.fog = 0;
  if (level.desk.preferences.get("level/grid", true).toBool())
    add_grid(rover.focus.vec3(),
             std::max(rover.distance, rover.is_flat ? 0 : std::abs(rover.eye().y)),
             rover.grid_normal(), frame.lines);

  const Scene& scene = level.scene();
  Art& art = level.desk.levels->art();
  const float aspect = level.desk.play.screen().x / level.desk.play.screen().y;
  const Entities selected = level.selected();
  if (!selected.empty() && !level.is_running()) mark_selection(level, selected, frame, overlay);
  Lines own;
  for (const SceneEntity* entity : selected | std::views::take(most_boxes))
    add_outlines(scene, *entity, art, selected.size() == 1, aspect, own);
  for (frame::Line& line : own) line.color = as_displayed(line.color);
  overlay.lines(std::move(own), 1.2F);

  const frame::View view(frame.camera, screen);
  const bool has_outlines = !level.is_running() && shows_outlines(level);
  for (const SceneEntity* entity :
       has_outlines ? nearest_outlined(level.scenery(), rover.eye()) : Entities()) {
    add_outlines(scene, *entity, art, false, aspect, frame.lines);
    const Appearance& look = appearance_of(scene, *entity);
    if (const auto seen = view.to_screen(entity->world.position); seen && has_marker(look))
      overlay.marker(*seen, look, std::ranges::contains(selected, entity));
  }
  clip_to_view(frame.lines, frame.camera, screen);
  return frame;
}

const SceneEntity* entity_at(OpenLevel& level, const frame::View& view, Vec2 point) {
  const frame::View::Ray ray = view.ray_through(point);
  const SceneEntity* marked = nullptr;
  double least = marker_radius;
  for (const SceneEntity* entity :
       shows_outlines(level) ? nearest_outlined(level.scenery(), widen(ray.origin)) : Entities()) {
    const std::optional<Vec2> seen = view.to_screen(entity->world.position);
    if (!seen || !has_marker(appearance_of(level.scene(), *entity)) ||
        length(widen(*seen) - widen(point)) > least)
      continue;
    least = length(widen(*seen) - widen(point));
    marked = entity;
  }
  if (marked != nullptr) return marked;
  const std::optional<Scenery::Hit> hit = level.scenery().hit(ray);
  return hit ? hit->entity : nullptr;
}

EntityPaths entities_in(OpenLevel& level, const frame::View& view, const QRectF& box) {
  EntityPaths paths;
  std::unordered_set<const SceneEntity*> found;
  const auto try_point = [&](const SceneEntity& entity, Vec3 point) {
    const std::optional<Vec2> seen = view.to_screen(point);
    if (seen && box.contains(seen->x, seen->y) && found.insert(&entity.instance()).second)
      paths.push_back(entity.instance().path);
  };
  for (const Scenery::Solid& solid : level.scenery().solids())
    try_point(*solid.entity,
              maths::transform_point(solid.entity->world, solid.figure->bounds.centre()));
  if (!shows_outlines(level)) return paths;
  for (const SceneEntity* entity : level.scenery().outlined())
    try_point(*entity, entity->world.position);
  return paths;
}

}  // namespace magnetar::editor
