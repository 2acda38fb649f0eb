#pragma once

#include <optional>
#include <vector>

#include "authoring/staging/appearance.hpp"
#include "authoring/staging/art.hpp"
#include "frame/view.hpp"

namespace magnetar::authoring {

// A scene as it is seen: a frame with no camera, and which entity each part of that is. It is good
// until the scene changes.
class Scenery {
 public:
  struct Solid {
    const SceneEntity* entity;
    const Figure* figure;
    std::size_t first_instance;  // it has one for each part
  };
  struct Hit {
    const SceneEntity* entity;
    Vec3 point;
  };

  Scenery(const Scene& scene, Art& art);

  [[nodiscard]] const frame::Frame& frame() const { return frame_; }
  [[nodiscard]] const std::vector<Solid>& solids() const { return solids_; }
  // Those that are shown by an outline or a marker.
  [[nodiscard]] const std::vector<const SceneEntity*>& outlined() const { return outlined_; }

  [[nodiscard]] std::optional<Hit> hit(const frame::View::Ray& ray) const;
  // Of the entities and all below them, in the world. One with no mesh counts as a point.
  [[nodiscard]] Bounds bounds_of(std::span<const SceneEntity* const> entities) const;

 private:
  struct Builder;

  frame::Frame frame_;
  std::vector<Solid> solids_;
  std::vector<const SceneEntity*> outlined_;
  std::vector<std::shared_ptr<const Figure>> figures_;
};

// Where the instance stands that the ray meets first, in a frame of which nothing else is known.
std::optional<Vec3> place_hit(const frame::Frame& frame, const frame::View::Ray& ray);

}  // namespace magnetar::authoring
