#pragma once

// What the editor shows of the engine's own components. It reads them from a scene's text, so a
// level is in view at once, and stays so whatever errors the project has. A test holds its pictures
// to the game's.

#include <array>
#include <optional>
#include <string>

#include "authoring/scenes/scene.hpp"
#include "frame/frame.hpp"

namespace magnetar::authoring {

struct Appearance {
  // All that instances must share to be drawn together.
  struct Style {
    std::size_t shape = 0;
    std::string model;
    std::array<std::string, 4> maps;  // colour, normal, roughness and emissive
    float tiling_x = 1, tiling_y = 1;
    std::optional<frame::Blend> blend;
    bool is_see_through = false;
    bool is_two_sided = false;
    bool is_unlit = false;
    bool overrides_model = false;
    bool casts_shadow = true;

    auto operator<=>(const Style&) const = default;
  };
  struct Body {
    Style style;
    Color tint{1, 1, 1, 1};
    Vec3 glow;
    float metallic = 0;
    float roughness = 0.6F;
  };
  struct Lamp {
    frame::Light light;  // whose place is relative to the entity
    bool is_on = true;
  };
  struct Collider {
    enum class Shape : std::uint8_t { box, sphere, capsule, model };

    Shape shape = Shape::box;
    Vec3 size;
    Vec3 offset;
    float radius = 0;
    float height = 0;
    std::string model;
    bool is_trigger = false;
    bool is_character = false;
  };

  std::optional<Body> body;
  std::optional<Lamp> lamp;
  std::optional<frame::Camera> camera;
  std::optional<frame::Environment> sky;
  std::optional<Collider> collider;
  bool hides = false;  // itself and all below it
  bool emits = false;  // sound or particles
};

const Appearance& appearance_of(const Scene& scene, const SceneEntity& entity);

// What lights a scene that has neither a sky nor a sun.
frame::Light default_sun();

}  // namespace magnetar::authoring
